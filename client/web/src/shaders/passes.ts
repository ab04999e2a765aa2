import { COPY_SOURCE } from "./presets";
import { Program, type UniformValues } from "./program";
import { bindCanvas, Target } from "./target";

export interface Pass {
  program: Program;
  uniforms: UniformValues;
}

/** Two targets that take turns: each pass reads the picture from one, and draws it on the other. */
export class Passes {
  private readonly copy: Pass;
  private front: Target;
  private back: Target;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.copy = { program: new Program(gl, COPY_SOURCE), uniforms: () => undefined };
    this.front = new Target(gl, 1, 1);
    this.back = new Target(gl, 1, 1);
    // Drivers finish compiling at the first draw, which must not wait until frames are slow.
    this.runToCanvas([]);
  }

  get size(): [number, number] {
    return [this.front.width, this.front.height];
  }

  /** `share` is of the canvas's width and height. */
  resize(share: number): void {
    const { gl, front } = this;
    const width = Math.max(Math.round(gl.drawingBufferWidth * share), 1);
    const height = Math.max(Math.round(gl.drawingBufferHeight * share), 1);
    if (width === front.width && height === front.height) return;
    front.dispose();
    this.back.dispose();
    this.front = new Target(gl, width, height);
    this.back = new Target(gl, width, height);
  }

  /** What is drawn next goes on the picture that the first pass reads. */
  bind(): void {
    this.front.bind();
  }

  /** What is drawn next goes on their result. */
  run(passes: readonly Pass[]): void {
    for (const pass of passes) {
      this.back.bind();
      this.draw(pass);
      [this.front, this.back] = [this.back, this.front];
    }
  }

  /** Their result ends up on the canvas, as does what is drawn next. */
  runToCanvas(passes: readonly Pass[]): void {
    const { gl, front } = this;
    const isFullSize = front.width === gl.drawingBufferWidth;
    const all = isFullSize ? passes : [...passes, this.copy];
    this.run(all.slice(0, -1));
    bindCanvas(gl);
    this.draw(all.at(-1) ?? this.copy);
  }

  dispose(): void {
    this.copy.program.dispose();
    this.front.dispose();
    this.back.dispose();
  }

  private draw({ program, uniforms }: Pass): void {
    const { gl } = this;
    gl.disable(gl.BLEND);
    gl.bindTexture(gl.TEXTURE_2D, this.front.texture);
    program.draw(uniforms);
  }
}
