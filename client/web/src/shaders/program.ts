import type { CompilerMessage } from "../render/omission";
import { withOwnNames } from "./translate";

/** One triangle that covers the target. As in Phira, v grows upwards. */
const VERTEX_SHADER = `#version 300 es
out vec2 uv;
void main() {
  uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  gl_Position = vec4(2.0 * uv - 1.0, 0.0, 1.0);
}`;
const MOST_MESSAGES = 5;
const LONGEST_MESSAGE = 200;
/** As "ERROR: 0:12: 'x' : undeclared identifier". */
const PLACED_MESSAGE = /^ERROR: \d+:(\d+): (.*)/;

/** Gives a uniform's components, or nothing if it has no value. */
export type UniformValues = (name: string) => readonly number[] | undefined;

type Setter = (value: readonly number[]) => void;

/** The first errors of a compiler's log, each with its line of `source`. */
export function compilerMessages(log: string, source: string): CompilerMessage[] {
  const lines = source.split(/\r\n?|\n/);
  return withOwnNames(log.replaceAll("\0", ""))
    .split("\n")
    .filter((row) => row.trim() !== "" && !row.startsWith("WARNING"))
    .slice(0, MOST_MESSAGES)
    .map((row) => {
      const [, number, text = row] = PLACED_MESSAGE.exec(row) ?? [];
      const code = lines[Number(number) - 1] as string | undefined;
      return {
        line: code === undefined ? undefined : Number(number),
        text: text.slice(0, LONGEST_MESSAGE),
        code: code?.trim().slice(0, LONGEST_MESSAGE) ?? "",
      };
    });
}

/** A component that has no value is 0. Samplers and matrices stay as they are. */
function setterOf(
  gl: WebGL2RenderingContext,
  type: GLenum,
  place: WebGLUniformLocation | null,
): Setter | undefined {
  switch (type) {
    case gl.FLOAT:
    case gl.BOOL:
      return ([x = 0]) => gl.uniform1f(place, x);
    case gl.INT:
      return ([x = 0]) => gl.uniform1i(place, Math.round(x));
    case gl.FLOAT_VEC2:
      return ([x = 0, y = 0]) => gl.uniform2f(place, x, y);
    case gl.FLOAT_VEC3:
      return ([x = 0, y = 0, z = 0]) => gl.uniform3f(place, x, y, z);
    case gl.FLOAT_VEC4:
      return ([x = 0, y = 0, z = 0, w = 0]) => gl.uniform4f(place, x, y, z, w);
  }
}

/** A fragment shader that fills the viewport from the bound texture. */
export class Program {
  private readonly program: WebGLProgram;
  private readonly shaders: WebGLShader[];
  private setters: Map<string, Setter> | undefined;

  /** It only starts the compiler, which may work on several programs at once. */
  constructor(
    private readonly gl: WebGL2RenderingContext,
    source: string,
  ) {
    this.program = gl.createProgram();
    const stages = [
      [gl.FRAGMENT_SHADER, source],
      [gl.VERTEX_SHADER, VERTEX_SHADER],
    ] as const;
    this.shaders = stages.flatMap(([stage, text]) => {
      // There is none once the context is lost.
      const shader = gl.createShader(stage);
      if (!shader) return [];
      gl.shaderSource(shader, text);
      gl.compileShader(shader);
      gl.attachShader(this.program, shader);
      return [shader];
    });
    gl.linkProgram(this.program);
  }

  /** Waits for the compiler, and gives its log if the program cannot be used. */
  failure(): string | undefined {
    const { gl, program } = this;
    if (gl.isContextLost() || gl.getProgramParameter(program, gl.LINK_STATUS)) return undefined;
    const broken = this.shaders.find((shader) => !gl.getShaderParameter(shader, gl.COMPILE_STATUS));
    return (broken ? gl.getShaderInfoLog(broken) : gl.getProgramInfoLog(program)) ?? "";
  }

  /** It sets every uniform, so that none keeps the value of another effect. */
  draw(valueOf: UniformValues): void {
    const { gl } = this;
    gl.useProgram(this.program);
    this.setters ??= this.findUniforms();
    for (const [name, set] of this.setters) set(valueOf(name) ?? []);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  dispose(): void {
    for (const shader of this.shaders) this.gl.deleteShader(shader);
    this.gl.deleteProgram(this.program);
  }

  private findUniforms(): Map<string, Setter> {
    const { gl, program } = this;
    const setters = new Map<string, Setter>();
    const count = gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS) as number;
    for (let i = 0; i < count; i++) {
      const uniform = gl.getActiveUniform(program, i);
      if (!uniform) continue;
      const setter = setterOf(gl, uniform.type, gl.getUniformLocation(program, uniform.name));
      if (setter) setters.set(withOwnNames(uniform.name), setter);
    }
    return setters;
  }
}
