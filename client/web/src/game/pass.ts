import type { Fingers } from "../judge/fingers";
import { Judge, type Moment, type Verdict } from "../judge/judge";
import type { Windows } from "../judge/rules";
import { EFFECT_SECONDS } from "../render/draw_effects";
import type { Effect } from "../render/view";
import type { Scene } from "../scene/scene";
import type { Note } from "../table/table";

const HOLD_EFFECT_INTERVAL = 0.16;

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
  ) {
    this.judge = new Judge(scene, windows, fingers, {
      onHit: (note, grade, { time }) => {
        // What counts at its own time also bursts there, and not where the next frame finds it.
        const isTimed = fingers && (note.kind === "tap" || note.kind === "hold");
        this.burst({ note, grade, time: isTimed || time > note.time + 0.1 ? time : note.time });
        if (fingers && grade !== "bad") listener.onTouchHit(note);
      },
      onVerdict: (verdict) => listener.onVerdict(verdict),
    });
  }

  /** Call it once a frame, after the frame's logic steps. */
  advance(moment: Moment): void {
    const { time } = moment;
    this.judge.advance(moment);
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
