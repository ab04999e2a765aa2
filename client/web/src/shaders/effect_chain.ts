import type { Omission } from "../render/omission";
import type { Shader, ShaderEffect } from "../table/extra";
import { Compiler, effectsByShader } from "./compiler";
import { type Pass, Passes } from "./passes";
import type { Program } from "./program";
import { MOST_EFFECTS_AT_ONCE, NONE_RUNNING, Schedule } from "./schedule";
import { Suspects } from "./suspects";
import { uniformsOf } from "./uniforms";

const namesOf = (effects: readonly ShaderEffect[]): string[] =>
  [...effectsByShader(effects).keys()].map(({ name }) => name);

/**
 * Draws a chart's effects. A frame calls prepare() and begin(), draws the chart, calls applyLocal(),
 * draws the interface, and calls applyGlobal(). One with no effect goes straight to the canvas.
 */
export class EffectChain {
  /** It stays the same array until it changes. */
  omissions: readonly Omission[] = [];
  private effects: readonly ShaderEffect[] | undefined;
  private schedule = new Schedule([]);
  private running = NONE_RUNNING;
  private time = 0;
  private programs = new Map<Shader, Program>();
  private compiler: Compiler | undefined;
  private passes: Passes | undefined;
  private readonly suspects = new Suspects();
  private readonly disposed = new AbortController();

  constructor(private readonly gl: WebGLRenderingContext | WebGL2RenderingContext) {
    // A phone may take the context from a page in the background, through no fault of a shader.
    const onHidden = (): void => void (document.hidden && this.suspects.clear());
    document.addEventListener("visibilitychange", onHidden, { signal: this.disposed.signal });
  }

  /** Whether the frame that was begun has an effect. */
  get isActive(): boolean {
    return this.running.local.length + this.running.global.length > 0;
  }

  /** Compiles all that these need, unless they are those of the last frame. True if it used WebGL. */
  prepare(effects: readonly ShaderEffect[] | undefined): boolean {
    if (effects === this.effects) return false;
    this.effects = effects;
    const { gl } = this;
    const all = effects ?? [];
    if (!("texStorage2D" in gl)) {
      this.omissions = namesOf(all).map((name) => ({ reason: "noWebGl2", name }));
      return false;
    }
    this.compiler ??= new Compiler(gl, this.suspects);
    const { programs, omissions } = this.compiler.compile(all);
    this.programs = programs;
    this.schedule = new Schedule(all.filter(({ shader }) => programs.has(shader)));
    const crowdedOut = namesOf(this.schedule.skipped).map((name): Omission => ({
      reason: "tooManyEffects",
      name,
      limit: MOST_EFFECTS_AT_ONCE,
    }));
    this.omissions = [...omissions, ...crowdedOut];
    if (!this.schedule.isEmpty) this.passes ??= new Passes(gl);
    else {
      this.passes?.dispose();
      this.passes = undefined;
    }
    return true;
  }

  /** Decides where the frame is drawn. `resolution` is a share of the canvas's width and height. */
  begin(time: number, resolution: number): void {
    this.time = time;
    this.running = this.schedule.at(time);
    this.suspects.nextFrame();
    this.passes?.resize(resolution);
    const { gl } = this;
    if (this.isActive) this.passes?.bind();
    else gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
  }

  applyLocal(): void {
    const { local, global } = this.running;
    if (global.length > 0) this.passes?.run(this.passesOf(local));
    else if (local.length > 0) this.passes?.runToCanvas(this.passesOf(local));
  }

  applyGlobal(): void {
    const { global } = this.running;
    if (global.length > 0) this.passes?.runToCanvas(this.passesOf(global));
  }

  /** Turns off the shaders that ran last. The others are compiled again for the next frame. */
  onContextLost(): void {
    this.suspects.blame();
    this.effects = this.compiler = this.passes = undefined;
    this.schedule = new Schedule([]);
    this.running = NONE_RUNNING;
  }

  dispose(): void {
    this.disposed.abort();
  }

  private passesOf(effects: readonly ShaderEffect[]): Pass[] {
    const { gl, time } = this;
    const screenSize: [number, number] = [gl.drawingBufferWidth, gl.drawingBufferHeight];
    const targetSize = this.passes?.size ?? screenSize;
    return effects.flatMap((effect) => {
      this.suspects.add(effect.shader);
      const program = this.programs.get(effect.shader);
      const uniforms = uniformsOf(effect, { time, screenSize, targetSize, isTrial: false });
      return program ? [{ program, uniforms }] : [];
    });
  }
}
