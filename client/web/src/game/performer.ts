import type { Fingers } from "../judge/fingers";
import type { Moment, Verdict } from "../judge/judge";
import type { Windows } from "../judge/rules";
import type { Point, Scene } from "../scene/scene";
import { CANVAS_WIDTH, type Note } from "../table/table";
import { STEPS_PER_SECOND } from "../time/fixed_step_loop";
import type { Frame } from "../time/game_clock";
import { playBeginsAt, stepBetween, type SongPoint } from "./continuity";
import { Pass } from "./pass";

/** Real seconds that a player has, after a pause, to get a finger back on a hold. */
const REGRIP_SECONDS = 0.6;
/** At the music's end the position stops, so notes just before it are settled this far ahead. */
const END_OVERRUN_SECONDS = 0.25;

/** `idle` shows the chart and judges nothing. */
export type Mode = "play" | "auto" | "idle";

export interface PerformerListener {
  onNewPass(): void;
  onTouch(): void;
  onTouchHit(note: Note): void;
  onVerdict(verdict: Verdict): void;
}

export interface Rules {
  mode: Mode;
  windows: Windows;
}

/** Takes one chart through frames and inputs, and begins a new pass whenever the song goes back. */
export class Performer {
  pass: Pass;
  /** Real seconds by which this device's inputs are late. */
  inputOffset = 0;
  private last: SongPoint | undefined;

  constructor(
    readonly scene: Scene,
    readonly rules: Rules,
    private readonly fingers: Fingers,
    private readonly listener: PerformerListener,
  ) {
    this.pass = this.newPass();
  }

  /** `judges` is false while this is not the chart that the timeline is about. */
  advance(frame: Frame, atUs: number, judges: boolean): void {
    const { segment, position } = frame;
    const now = { atUs, position, segment };
    const step = this.last ? stepBetween(this.last, now) : "skipped";
    this.last = now;
    if (step === "again") this.pass = this.newPass();
    const { judge } = this.pass;
    const begins = playBeginsAt(now) - this.scene.table.offsetSeconds;
    const isIdle = !judges || this.rules.mode === "idle";
    // From the top, a count-in also reaches the notes that lie before the music.
    if ((step !== "onward" || isIdle) && playBeginsAt(now) > 0) judge.skipTo(begins);
    if (isIdle) return;

    const isRunning = !segment.paused && segment.rate > 0;
    if (!isRunning || position < playBeginsAt(now)) {
      judge.freeHoldsUntil(begins + REGRIP_SECONDS * segment.rate);
    }
    if (!isRunning) {
      // A pause falls between two frames, and autoplay must still get to where it is.
      if (this.rules.mode === "auto") this.pass.advance(this.momentAt(position, 1));
      return;
    }
    for (let due = step === "onward" ? frame.stepsDue : 0; due > 0; due--) {
      judge.advance(this.momentAt((frame.step - due + 1) / STEPS_PER_SECOND, segment.rate));
    }
    const hasEnded = position >= (segment.stop_at ?? Infinity);
    const overrun = hasEnded
      ? (END_OVERRUN_SECONDS + Math.abs(this.inputOffset)) * segment.rate
      : 0;
    this.pass.advance(this.momentAt(position + overrun, segment.rate));
  }

  /** Each input takes `when` from the event's own time, and `seconds` on the real clock. */
  press(id: string, point: Point | undefined, when: SongPoint, seconds: number): void {
    this.input(when, (moment) => {
      this.fingers.press(id, point, seconds);
      if (!moment) return;
      this.listener.onTouch();
      this.pass.judge.press(point, moment);
    });
  }

  move(id: string, point: Point, when: SongPoint, seconds: number): void {
    this.input(when, (moment) => {
      const swipes = this.fingers.move(id, point, seconds, CANVAS_WIDTH * this.scene.scaleX);
      if (moment && swipes) this.pass.judge.swipe(point, moment);
    });
  }

  lift(id: string, when: SongPoint): void {
    this.input(when, () => this.fingers.lift(id));
  }

  /** Runs `change`, and gives it a moment only if the input is to be judged. */
  private input(when: SongPoint, change: (moment: Moment | undefined) => void): void {
    const { last } = this;
    const { paused, rate } = when.segment;
    // An event may be from before the last frame, but not from the other side of a jump.
    const isContinuous =
      last &&
      (when.atUs < last.atUs ? stepBetween(when, last) : stepBetween(last, when)) === "onward";
    if (this.rules.mode !== "play" || paused || rate === 0 || !isContinuous)
      return change(undefined);
    const moment = this.momentAt(when.position, rate);
    this.pass.judge.advance(moment);
    change(moment);
    this.pass.judge.advance(moment);
  }

  private momentAt(position: number, rate: number): Moment {
    const lateBy = this.rules.mode === "play" ? this.inputOffset * rate : 0;
    return { time: position - this.scene.table.offsetSeconds - lateBy, rate };
  }

  private newPass(): Pass {
    this.listener.onNewPass();
    const { mode, windows } = this.rules;
    return new Pass(this.scene, windows, mode === "auto" ? undefined : this.fingers, this.listener);
  }
}
