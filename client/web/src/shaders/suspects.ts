import type { Shader } from "../table/extra";

/** A browser queues a few frames, so the one that hung the GPU is among the last this many. */
const FRAMES_SUSPECTED = 8;

/** The same for a shader that has not changed in a new revision. */
export const keyOf = ({ isPreset, name, source }: Shader): string =>
  isPreset ? `preset ${name}` : `file ${source}`;

/** Shared by all screens until a reload, since a browser blocks a page that hangs the GPU again. */
const culprits = new Set<string>();

export const hasLostContext = (shader: Shader): boolean => culprits.has(keyOf(shader));

/** The shaders that ran last, in case the WebGL context is lost. */
export class Suspects {
  private frame = 0;
  private readonly lastFrames = new Map<Shader, number>();

  nextFrame(): void {
    this.frame++;
  }

  add(shader: Shader): void {
    this.lastFrames.set(shader, this.frame);
  }

  clear(): void {
    this.lastFrames.clear();
  }

  /** A preset's work is bounded, so it is blamed only if none of the chart's own shaders ran. */
  blame(): void {
    const recent = [...this.lastFrames]
      .filter(([, frame]) => this.frame - frame < FRAMES_SUSPECTED)
      .map(([shader]) => shader);
    const own = recent.filter((shader) => !shader.isPreset);
    for (const shader of own.length > 0 ? own : recent) culprits.add(keyOf(shader));
    this.clear();
  }
}
