import { clamp, median } from "../math";
import type { Cue } from "./cues";

// Errors and delays are in real seconds.
/** Safari stutters at each change of rate, so a video that is this near is left alone. */
const TOLERATED_ERROR = 0.012;
/** An error is made up in this time, unless the rate would have to change by a larger share. */
const CORRECTION = { seconds: 0.2, largestShare: 0.5 };
/** A video that is further behind seeks. One that is further ahead waits, or seeks if that is quicker. */
const MOST_BEHIND = 0.5;
const MOST_AHEAD = 0.25;
/** A seek aims ahead by this many times the last one's duration. */
const SEEK_MARGIN = 1.5;
const SEEK_DELAY = { least: 0.05, most: 2 };
export const LONGEST_START_DELAY = 0.3;
/** A video has started once it has run this long. A new rate is given as long to take hold. */
const SETTLING_SECONDS = 0.05;
/** Firefox tells a video's time in steps of this size, so a smaller error takes more frames to tell. */
const CLOCK_STEP = 0.04;
const FRAMES_MEASURED = { least: 3, most: 15 };

/** A still video that is this near shows the right frame. */
const SAME_PLACE_SECONDS = 0.002;
/** Keeps a time that is exactly a frame's start from being rounded into the frame before. */
const INTO_FRAME_SECONDS = 0.001;
/** Chromium refuses rates outside these. */
const RATES = { least: 1 / 16, most: 16 };

/** How long this device takes with one video, as last measured. */
export class Delays {
  seek = SEEK_DELAY.least;
  /** Until it moves. A muted sound track still goes through the output's buffer, as does a new rate. */
  start = 0.03;

  noteSeek(seconds: number): void {
    this.seek = clamp(seconds, SEEK_DELAY.least, SEEK_DELAY.most);
  }
}

/** A video's own time and its length, in seconds. */
export interface Playhead {
  currentTime: number;
  duration: number;
}

/** What a video is to do. It stands still at the rate 0. */
export interface Order {
  rate: number;
  seekTo?: number;
}

/**
 * Keeps a video, which has a clock of its own, on a cue. A video answers late, so steering by each
 * frame's error would swing. It is given one measured correction, and then time to show the result.
 */
export class Steering {
  /** The cue's rate, while the video plays. */
  private rate = 0;
  private start: { at: number; behind: number } | undefined;
  private correction = { share: 0, until: -Infinity };
  /** Since it last played. A browser may round the place, and must not be sent there for ever. */
  private soughtTo: number | undefined;
  private errors: number[] = [];

  constructor(private readonly delays: Delays) {}

  /** `now` is in real seconds. Not to be called while the video seeks. */
  order(cue: Cue, { currentTime, duration }: Playhead, now: number): Order {
    const { delays } = this;
    const seek = (position: number): Order => {
      const seekTo = clamp(position + INTO_FRAME_SECONDS, 0, duration);
      const isThere =
        seekTo === this.soughtTo || Math.abs(seekTo - currentTime) < SAME_PLACE_SECONDS;
      if (!isThere) this.soughtTo = seekTo;
      return this.stop(isThere ? undefined : seekTo);
    };
    const isEarly = this.rate === 0 && cue.position < -delays.start * cue.rate;
    if (cue.rate < RATES.least || isEarly) return seek(cue.position);
    const behind = (cue.position - currentTime) / cue.rate;
    const lead = SEEK_MARGIN * delays.seek + delays.start;
    if (behind > MOST_BEHIND || -behind > lead + MOST_BEHIND)
      return seek(cue.position + lead * cue.rate);
    // To play a video that has ended would start it again.
    if (currentTime >= duration) return this.stop();
    if (-behind > delays.start + (this.rate > 0 ? MOST_AHEAD : 0)) return this.stop();

    if (this.rate === 0) this.start = { at: currentTime, behind };
    else if (cue.rate !== this.rate) this.correct(0, now);
    this.rate = cue.rate;
    this.soughtTo = undefined;
    if (this.start && currentTime > this.start.at + SETTLING_SECONDS * cue.rate) {
      delays.start = clamp(behind - this.start.behind, 0, LONGEST_START_DELAY);
      this.start = undefined;
    }
    const isSettled = now > this.correction.until + delays.start + SETTLING_SECONDS;
    if (!this.start && isSettled) this.measure(behind, now);
    const share = now < this.correction.until ? this.correction.share : 0;
    return { rate: clamp(cue.rate * (1 + share), RATES.least, RATES.most) };
  }

  private stop(seekTo?: number): Order {
    this.rate = 0;
    this.correct(0, -Infinity);
    return { rate: 0, seekTo };
  }

  private measure(behind: number, now: number): void {
    this.errors = [...this.errors, behind].slice(-FRAMES_MEASURED.most);
    const error = median(this.errors);
    const needed = Math.abs(error) > CLOCK_STEP ? FRAMES_MEASURED.least : FRAMES_MEASURED.most;
    if (this.errors.length >= needed && Math.abs(error) > TOLERATED_ERROR) this.correct(error, now);
  }

  private correct(behind: number, now: number): void {
    const seconds = Math.max(CORRECTION.seconds, Math.abs(behind) / CORRECTION.largestShare);
    this.correction = { share: behind / seconds, until: behind === 0 ? now : now + seconds };
    this.errors = [];
  }
}
