import { lastAtMost } from "../table/curves";
import type { ShaderEffect } from "../table/extra";

/** Each effect is one pass over the whole picture. */
export const MOST_EFFECTS_AT_ONCE = 16;

/** The effects that run at one time, each kind in the order of drawing. */
export interface Running {
  local: readonly ShaderEffect[];
  global: readonly ShaderEffect[];
}

export const NONE_RUNNING: Running = { local: [], global: [] };

/** Finds the effects of any time at once, however many the chart has. */
export class Schedule {
  /** Those that start while the most are running. They are never drawn. */
  readonly skipped: ShaderEffect[] = [];
  private readonly times: number[] = [];
  private readonly spans: Running[] = [];

  constructor(effects: readonly ShaderEffect[]) {
    const waiting = effects
      .map((effect, order) => ({ effect, order }))
      .filter(({ effect }) => effect.start < effect.end)
      .sort((a, b) => a.effect.start - b.effect.start);
    let running: typeof waiting = [];
    for (let next = 0; next < waiting.length || running.length > 0;) {
      const nextStart = waiting.at(next)?.effect.start ?? Infinity;
      const time = Math.min(nextStart, ...running.map(({ effect }) => effect.end));
      running = running.filter(({ effect }) => effect.end > time);
      for (; waiting.at(next)?.effect.start === time; next++) {
        if (running.length < MOST_EFFECTS_AT_ONCE) running.push(waiting[next]);
        else this.skipped.push(waiting[next].effect);
      }
      const inOrder = running.sort((a, b) => a.order - b.order).map(({ effect }) => effect);
      this.times.push(time);
      this.spans.push({
        local: inOrder.filter((effect) => !effect.isGlobal),
        global: inOrder.filter((effect) => effect.isGlobal),
      });
    }
  }

  get isEmpty(): boolean {
    return this.spans.length === 0;
  }

  at(time: number): Running {
    const index = lastAtMost(this.times, time);
    return index < 0 ? NONE_RUNNING : this.spans[index];
  }
}
