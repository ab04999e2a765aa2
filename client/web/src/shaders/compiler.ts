import type { Omission } from "../render/omission";
import type { Shader, ShaderEffect } from "../table/extra";
import { presetSource } from "./presets";
import { compilerMessages, Program } from "./program";
import { hasLostContext, keyOf, type Suspects } from "./suspects";
import { bindCanvas, Target } from "./target";
import { MOST_LOOP_PASSES, translate } from "./translate";
import { uniformsOf } from "./uniforms";

// These two bound the time for which a chart can keep the compiler busy.
const MOST_SHADERS = 64;
const LONGEST_SHADER = 100_000;
/** A trial draws a square of this side at each of a few times, for a shader's first effects. */
const TRIAL_PX = 8;
const TRIAL_SHARES = [0, 0.5, 0.99];
const MOST_EFFECTS_TRIED = 16;

export interface CompiledShaders {
  programs: Map<Shader, Program>;
  omissions: Omission[];
}

interface Compiled {
  program: Program;
  hasLoops: boolean;
  hasRun: boolean;
}

export function effectsByShader(effects: readonly ShaderEffect[]): Map<Shader, ShaderEffect[]> {
  const groups = new Map<Shader, ShaderEffect[]>();
  for (const effect of effects) {
    const group = groups.get(effect.shader) ?? [];
    group.push(effect);
    groups.set(effect.shader, group);
  }
  return groups;
}

/** Why the shader at this place in the chart is not even compiled, if it is not. */
function refusalOf(shader: Shader, index: number): Omission | undefined {
  const { name, source } = shader;
  if (index >= MOST_SHADERS) return { reason: "tooManyShaders", name, limit: MOST_SHADERS };
  if (source.length > LONGEST_SHADER) return { reason: "tooLong", name, limit: LONGEST_SHADER };
  return hasLostContext(shader) ? { reason: "lostContext", name } : undefined;
}

/** Makes a chart's shaders ready to draw. It keeps them, so a revision compiles only what changed. */
export class Compiler {
  private kept = new Map<string, Compiled>();

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly suspects: Suspects,
  ) {}

  /** It may draw on the canvas. */
  compile(effects: readonly ShaderEffect[]): CompiledShaders {
    const result: CompiledShaders = { programs: new Map(), omissions: [] };
    const used = new Map<string, Compiled>();
    // All are started before any is waited for.
    const started = [...effectsByShader(effects)].flatMap(([shader, uses], index) => {
      const refusal = refusalOf(shader, index);
      if (refusal) {
        result.omissions.push(refusal);
        return [];
      }
      const key = keyOf(shader);
      const compiled = used.get(key) ?? this.kept.get(key) ?? this.start(shader);
      used.set(key, compiled);
      return [{ shader, uses, compiled }];
    });
    for (const [key, { program }] of this.kept) if (!used.has(key)) program.dispose();
    this.kept = used;

    for (const { shader, uses, compiled } of started) {
      if (this.gl.isContextLost()) break;
      // Each is waited for, so only this one can be to blame.
      this.suspects.clear();
      this.suspects.add(shader);
      const fault = this.faultOf(shader, uses, compiled);
      if (fault) result.omissions.push(fault);
      else result.programs.set(shader, compiled.program);
    }
    if (!this.gl.isContextLost()) this.suspects.clear();
    return result;
  }

  private start({ isPreset, name, source }: Shader): Compiled {
    const ready = isPreset ? { source: presetSource(name), hasLoops: false } : translate(source);
    return { program: new Program(this.gl, ready.source), hasLoops: ready.hasLoops, hasRun: false };
  }

  private faultOf(shader: Shader, uses: ShaderEffect[], compiled: Compiled): Omission | undefined {
    const { name, source } = shader;
    const log = compiled.program.failure();
    if (log !== undefined) {
      return { reason: "invalid", name, messages: compilerMessages(log, source) };
    }
    if (compiled.hasRun && !compiled.hasLoops) return undefined;
    compiled.hasRun = true;
    const tried = uses.slice(0, compiled.hasLoops ? MOST_EFFECTS_TRIED : 1);
    const pixels = this.trial(compiled.program, tried);
    const isEndless = compiled.hasLoops && pixels.some((value, i) => i % 4 === 0 && value > 0);
    return isEndless ? { reason: "endless", name, limit: MOST_LOOP_PASSES } : undefined;
  }

  /** Drivers finish compiling at the first draw on each kind of target, so this draws on both. */
  private trial(program: Program, effects: ShaderEffect[]): Uint8Array {
    const { gl } = this;
    const draws = effects.flatMap((effect) =>
      TRIAL_SHARES.map((share) =>
        uniformsOf(effect, {
          time: effect.start + share * (effect.end - effect.start),
          screenSize: [gl.drawingBufferWidth, gl.drawingBufferHeight],
          targetSize: [TRIAL_PX, TRIAL_PX],
          isTrial: true,
        }),
      ),
    );
    const strip = new Target(gl, TRIAL_PX * draws.length, TRIAL_PX);
    const black = new Target(gl, 1, 1);
    gl.bindTexture(gl.TEXTURE_2D, black.texture);
    gl.disable(gl.BLEND);
    gl.viewport(0, 0, 1, 1);
    program.draw(draws[0]);
    strip.bind();
    draws.forEach((uniforms, i) => {
      gl.viewport(i * TRIAL_PX, 0, TRIAL_PX, TRIAL_PX);
      program.draw(uniforms);
    });
    const pixels = new Uint8Array(4 * strip.width * strip.height);
    gl.readPixels(0, 0, strip.width, strip.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    bindCanvas(gl);
    strip.dispose();
    black.dispose();
    return pixels;
  }
}
