import type { Fingers } from "../judge/fingers";
import { Judge, type Progress, type Verdict } from "../judge/judge";
import type { Windows } from "../judge/rules";
import { EFFECT_SECONDS } from "../render/draw_effects";
import type { Effect } from "../render/view";
import type { Scene } from "../scene/scene";
import type { Note } from "../table/table";

const HOLD_EFFECT_INTERVAL = 0.16;
/** A note that is hit at most this many seconds after its time shows its effect at that time. */
const EFFECT_SNAP_SECONDS = 0.1;

export interface PassListener {
  /** A finger has hit a note, which should sound now. */
  onTouchHit(note: Note): void;
  onVerdict(verdict: Verdict): void;
}

/** One go through a chart or a loop: its judge, and the bursts that the hits leave. */
export class Pass {
  readonly judge: Judge;
  effects: Effect[] = [];
  private readonly lastBurst = new WeakMap<Note, number>();

  /** With no `fingers` it plays by itself. */
  constructor(
    scene: Scene,
    windows: Windows,
    fingers: Fingers | undefined,
    listener: PassListener,
    earlier: Progress,
  ) {
    this.judge = new Judge(
      scene,
      windows,
      fingers,
      {
        onHit: (note, grade, { time }) => {
          // Drags, flicks and autoplay count at the note's own time, though a later frame finds them.
          const isTouchTimed = fingers && (note.kind === "tap" || note.kind === "hold");
          const snaps = !isTouchTimed && time <= note.time + EFFECT_SNAP_SECONDS;
          this.burst({ note, grade, time: snaps ? note.time : time });
          if (fingers && grade !== "bad") listener.onTouchHit(note);
        },
        onVerdict: (verdict) => listener.onVerdict(verdict),
      },
      earlier,
    );
  }

  /** Call it once a frame, after the judge has got to this chart time. */
  updateEffects(time: number): void {
    for (const [note, { grade }] of this.judge.grips) {
      const isDue = time - (this.lastBurst.get(note) ?? -Infinity) >= HOLD_EFFECT_INTERVAL;
      if (isDue) this.burst({ note, grade, time });
    }
    this.effects = this.effects.filter((effect) => Math.abs(time - effect.time) < EFFECT_SECONDS);
  }

  private burst(effect: Effect): void {
    this.effects.push(effect);
    this.lastBurst.set(effect.note, effect.time);
  }
}
