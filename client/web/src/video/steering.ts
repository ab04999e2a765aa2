import { clamp, median } from "../math";
import type { Cue } from "./cues";

// Errors are in real seconds, which is how a player sees them at any rate.
/** Safari stutters at each change of rate, so a video that is this near is left alone. */
const TOLERATED_ERROR = 0.012;
/** From this error on, it is corrected quickly. */
const LARGE_ERROR = 0.04;
const GENTLE_CORRECTION = 0.1;
const QUICK_CORRECTION = 0.5;
/** A video that is further behind seeks. One that is ahead waits, unless that would take too long. */
const MOST_BEHIND = 0.3;
const MOST_AHEAD = 0.08;
/** A video that waits starts this early, since starting takes a moment. */
const STARTING_SECONDS = 0.02;
/** How far ahead a seek aims, in real seconds. The last seek's duration decides within these. */
const LEAD = { least: 0.1, most: 3, factor: 1.5 };
/** Some browsers tell a video's time only in steps, so its error is the median of a few frames. */
const ERRORS_KEPT = 3;
/** A still video that is this near shows the right frame. */
const SAME_PLACE_SECONDS = 0.002;
/** Keeps a time that is exactly a frame's start from being rounded into the frame before. */
const INTO_FRAME_SECONDS = 0.001;
/** Chromium refuses rates outside these. */
const RATES = { least: 1 / 16, most: 16 };

/** What a video is to do. It stands still at the rate 0. */
export interface Order {
  rate: number;
  seekTo?: number;
}

/** Keeps a video, which has a clock of its own and takes time to seek, on a cue. */
export class Steering {
  private lead = LEAD.least;
  private errors: number[] = [];
  /** The share by which it runs faster than its cue. */
  private correction = 0;
  private isPlaying = false;

  noteSeek(seconds: number): void {
    this.lead = clamp(seconds * LEAD.factor, LEAD.least, LEAD.most);
  }

  /** `shown` is the video's own time. Not to be called while it seeks. */
  order(cue: Cue, shown: number, duration: number): Order {
    const seek = (position: number): Order => {
      const seekTo = clamp(position + INTO_FRAME_SECONDS, 0, duration);
      return this.stop(Math.abs(seekTo - shown) > SAME_PLACE_SECONDS ? seekTo : undefined);
    };
    if (cue.rate < RATES.least || cue.position < -STARTING_SECONDS * cue.rate) {
      return seek(cue.position);
    }
    const behind = (cue.position - shown) / cue.rate;
    if (behind > MOST_BEHIND || -behind > this.lead + MOST_BEHIND + LEAD.least) {
      return seek(cue.position + this.lead * cue.rate);
    }
    // To play a video that has ended would start it again.
    if (shown >= duration) return this.stop();
    if (-behind > (this.isPlaying ? MOST_AHEAD : STARTING_SECONDS)) return this.stop();
    this.isPlaying = true;
    this.errors = [...this.errors, behind].slice(-ERRORS_KEPT);
    this.correct(median(this.errors));
    return { rate: clamp(cue.rate * (1 + this.correction), RATES.least, RATES.most) };
  }

  private stop(seekTo?: number): Order {
    [this.isPlaying, this.errors, this.correction] = [false, [], 0];
    return { rate: 0, seekTo };
  }

  /** A correction goes on until the error is gone. */
  private correct(behind: number): void {
    const size = Math.abs(behind);
    const isCorrecting = this.correction * behind > 0;
    if (size > LARGE_ERROR) this.correction = Math.sign(behind) * QUICK_CORRECTION;
    else if (size > TOLERATED_ERROR && isCorrecting) return;
    else if (size > TOLERATED_ERROR || isCorrecting)
      this.correction = Math.sign(behind) * GENTLE_CORRECTION;
    else this.correction = 0;
  }
}
