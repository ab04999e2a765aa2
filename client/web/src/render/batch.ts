import { createProgramInfo, createTexture, type ProgramInfo, setUniforms } from "twgl.js";

const VERTEX_SHADER = `
attribute vec2 place; attribute vec2 uv; attribute vec4 tint;
uniform vec2 toClip;
varying vec2 vUv; varying vec4 vTint;
void main() {
  vUv = uv;
  vTint = vec4(tint.rgb * tint.a, tint.a);
  gl_Position = vec4(place * toClip, 0.0, 1.0);
}`;
// mediump has 16 bits on many phones, which is too few for the coordinates of a large texture.
const FRAGMENT_SHADER = `
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif
uniform sampler2D picture;
varying vec2 vUv; varying vec4 vTint;
void main() { gl_FragColor = texture2D(picture, vUv) * vTint; }`;

const QUADS_IN_A_CALL = 4096;
/** Four bytes each: x, y, u, v and the tint. */
const WORDS_IN_A_VERTEX = 5;
/** Less rounds to 0 of 255. */
const LEAST_VISIBLE_ALPHA = 0.002;
export const WHITE = 0xffffff;

/** A part of a picture. `width` and `height` are the size that it is meant to have. */
export interface Sprite {
  picture: ImageData;
  uv: [left: number, top: number, right: number, bottom: number];
  width: number;
  height: number;
}

/** A part of a texture that the caller keeps up to date, such as a video's frame. */
export interface LiveSprite {
  picture: { texture: WebGLTexture };
  uv: Sprite["uv"];
}

/** An origin and a clockwise turn, in px of the play area. */
export interface Axes {
  x: number;
  y: number;
  cos: number;
  sin: number;
}

export const UPRIGHT: Axes = { x: 0, y: 0, cos: 1, sin: 0 };

export type Box = [left: number, bottom: number, right: number, top: number];

export const centred = (width: number, height: number, x = 0, y = 0): Box => [
  x - width / 2,
  y - height / 2,
  x + width / 2,
  y + height / 2,
];

const isPowerOfTwo = (side: number): boolean => (side & (side - 1)) === 0;

/** Draws sprites in order, with one WebGL call for each run that shares a picture. */
export class Batch {
  /** Quads drawn since begin(). */
  drawn = 0;
  private readonly program: ProgramInfo;
  private readonly floats = new Float32Array(QUADS_IN_A_CALL * 4 * WORDS_IN_A_VERTEX);
  private readonly words = new Uint32Array(this.floats.buffer);
  private readonly textures = new Map<ImageData, WebGLTexture>();
  private picture: (Sprite | LiveSprite)["picture"] | undefined;
  private quads = 0;
  private halfWidth = 0;
  private halfHeight = 0;

  constructor(private readonly gl: WebGLRenderingContext) {
    this.program = createProgramInfo(gl, [VERTEX_SHADER, FRAGMENT_SHADER], ["place", "uv", "tint"]);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    const stride = 4 * WORDS_IN_A_VERTEX;
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, stride, 0);
    gl.vertexAttribPointer(1, 2, gl.FLOAT, false, stride, 8);
    gl.vertexAttribPointer(2, 4, gl.UNSIGNED_BYTE, true, stride, 16);
    for (const attribute of [0, 1, 2]) gl.enableVertexAttribArray(attribute);
    const corners = [0, 1, 2, 2, 1, 3];
    const indices = Uint16Array.from(
      { length: QUADS_IN_A_CALL * 6 },
      (_, i) => 4 * Math.floor(i / 6) + corners[i % 6],
    );
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    this.resume();
  }

  /** Starts a frame in the viewport. It is this many px wide and high, around the origin. */
  begin(width: number, height: number): void {
    const { gl } = this;
    this.halfWidth = width / 2;
    this.halfHeight = height / 2;
    this.drawn = 0;
    gl.clearColor(0, 0, 0, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    setUniforms(this.program, { toClip: [2 / width, 2 / height] });
  }

  /** Takes WebGL back, after something else has drawn. */
  resume(): void {
    this.gl.useProgram(this.program.program);
    this.gl.enable(this.gl.BLEND);
  }

  /** `color` is 0xRRGGBB. A sprite that is off screen or transparent is skipped. */
  draw(sprite: Sprite | LiveSprite, axes: Axes, box: Box, color: number, alpha: number): void {
    const [left, bottom, right, top] = box;
    if (!(alpha > LEAST_VISIBLE_ALPHA) || !this.overlapsScreen(axes, box)) return;
    if (sprite.picture !== this.picture || this.quads === QUADS_IN_A_CALL) this.flush();
    this.picture = sprite.picture;
    // WebGL reads the word as the bytes red, green, blue and alpha, the lowest first.
    const bgr = ((color & 0xff) << 16) | (color & 0xff00) | (color >> 16);
    const tint = (Math.round(Math.min(alpha, 1) * 255) << 24) | bgr;
    const { floats, words } = this;
    let at = this.quads++ * 4 * WORDS_IN_A_VERTEX;
    for (let corner = 0; corner < 4; corner++) {
      const isRight = corner % 2 === 1;
      const isBottom = corner >= 2;
      const along = isRight ? right : left;
      const across = isBottom ? bottom : top;
      floats[at++] = axes.x + along * axes.cos + across * axes.sin;
      floats[at++] = axes.y - along * axes.sin + across * axes.cos;
      floats[at++] = sprite.uv[isRight ? 2 : 0];
      floats[at++] = sprite.uv[isBottom ? 3 : 1];
      words[at++] = tint;
    }
    this.drawn++;
  }

  flush(): void {
    const { gl, picture, quads } = this;
    if (!picture || quads === 0) return;
    gl.bindTexture(gl.TEXTURE_2D, "texture" in picture ? picture.texture : this.textureOf(picture));
    gl.bufferData(
      gl.ARRAY_BUFFER,
      this.words.subarray(0, quads * 4 * WORDS_IN_A_VERTEX),
      gl.STREAM_DRAW,
    );
    gl.drawElements(gl.TRIANGLES, quads * 6, gl.UNSIGNED_SHORT, 0);
    this.quads = 0;
  }

  /** Frees a picture's texture. It is made again if the picture is drawn again. */
  forget(picture: ImageData): void {
    if (picture === this.picture) this.flush();
    this.gl.deleteTexture(this.textures.get(picture) ?? null);
    this.textures.delete(picture);
  }

  /** Uploads a picture now, and not in the frame that first shows it. */
  textureOf(picture: ImageData): WebGLTexture {
    const { gl } = this;
    // Only these sizes can have mipmaps in WebGL 1. twgl would keep the default filter, which aliases.
    const hasMipmaps = [picture.width, picture.height].every(isPowerOfTwo);
    const min = hasMipmaps ? gl.LINEAR_MIPMAP_LINEAR : gl.LINEAR;
    const texture =
      this.textures.get(picture) ??
      createTexture(gl, {
        src: picture,
        premultiplyAlpha: 1,
        wrap: gl.CLAMP_TO_EDGE,
        min,
        auto: hasMipmaps,
      });
    this.textures.set(picture, texture);
    return texture;
  }

  private overlapsScreen({ x, y, cos, sin }: Axes, [left, bottom, right, top]: Box): boolean {
    const along = (left + right) / 2;
    const across = (bottom + top) / 2;
    const halfLong = Math.abs(right - left) / 2;
    const halfHigh = Math.abs(top - bottom) / 2;
    const reachX = halfLong * Math.abs(cos) + halfHigh * Math.abs(sin);
    const reachY = halfLong * Math.abs(sin) + halfHigh * Math.abs(cos);
    return (
      Math.abs(x + along * cos + across * sin) - reachX < this.halfWidth &&
      Math.abs(y - along * sin + across * cos) - reachY < this.halfHeight
    );
  }
}
