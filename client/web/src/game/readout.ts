import { batch, computed, signal } from "@preact/signals";
import type { Tally } from "../judge/tally";
import type { Frame } from "../time/game_clock";
import { musicEnd, OPENING_SEGMENT } from "../time/timeline";

export type Phase = "paused" | "counting" | "playing" | "ended";

/** What the page shows of a game. Each is its own signal, so that a frame redraws little. */
export class Readout {
  readonly position = signal(0);
  readonly step = signal(0);
  readonly segment = signal(OPENING_SEGMENT);
  readonly phase = signal<Phase>("paused");
  /** Whole real seconds until a count-in is over. */
  readonly countdown = signal(0);
  /** Whole real seconds since the segment began, if it is paused. Real time goes on in a pause. */
  readonly pausedSeconds = signal(0);
  readonly score = signal(0);
  readonly combo = signal(0);
  /** Whether going on from here is to resume, and not to start. */
  readonly isMidSong = computed(() => this.position.value > 0 && this.phase.value !== "ended");
  readonly isRunning = computed(() => ["playing", "counting"].includes(this.phase.value));

  update({ position, step, segment }: Frame, atUs: number, tally: Tally | undefined): void {
    const ahead = (segment.run_up_until ?? -Infinity) - position;
    const isCounting = ahead > 0 && segment.rate > 0;
    const running: Phase = segment.paused ? "paused" : isCounting ? "counting" : "playing";
    const pausedUs = segment.paused ? Math.max(atUs - segment.at_us, 0) : 0;
    batch(() => {
      this.position.value = position;
      this.step.value = step;
      this.segment.value = segment;
      this.phase.value = position >= musicEnd(segment) ? "ended" : running;
      this.countdown.value = isCounting ? Math.ceil(ahead / segment.rate) : 0;
      this.pausedSeconds.value = Math.floor(pausedUs / 1e6);
      this.score.value = tally?.score ?? 0;
      this.combo.value = tally?.combo ?? 0;
    });
  }
}
