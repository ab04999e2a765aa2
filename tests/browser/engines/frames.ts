import type { Engine } from "./engine";

/** A pixel counts as different if one of its colours is off by more than this, of 255. */
const NOTICEABLE = 48;

export interface Difference {
  /** Over all colours of all pixels, of 255. */
  mean: number;
  /** The share of pixels that differ noticeably. */
  noticeable: number;
}

/** Keeps each frame readable after it has been shown. Call it before the game opens. */
export async function keepFrames(engine: Engine): Promise<void> {
  await engine.run(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    Object.assign(HTMLCanvasElement.prototype, {
      getContext(this: HTMLCanvasElement, kind: string, options: object) {
        return getContext.call(this, kind, { ...options, preserveDrawingBuffer: true });
      },
    });
  }, null);
}

/** The game's picture, with four bytes for each pixel. */
export async function readFrame(engine: Engine): Promise<Buffer> {
  const base64 = await engine.run(() => {
    const canvas = document.querySelector("canvas") as HTMLCanvasElement;
    const gl = canvas.getContext("webgl2") as WebGL2RenderingContext;
    const pixels = new Uint8Array(4 * canvas.width * canvas.height);
    gl.readPixels(0, 0, canvas.width, canvas.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return btoa(Array.from(pixels, (byte) => String.fromCharCode(byte)).join(""));
  }, null);
  return Buffer.from(base64, "base64");
}

export function differenceOf(first: Buffer, second: Buffer): Difference {
  if (first.length !== second.length) throw new Error("The frames differ in size.");
  const pixels = first.length / 4;
  let sum = 0;
  let noticeable = 0;
  for (let at = 0; at < first.length; at += 4) {
    const gaps = [0, 1, 2].map((color) => Math.abs(first[at + color] - second[at + color]));
    sum += gaps[0] + gaps[1] + gaps[2];
    if (Math.max(...gaps) > NOTICEABLE) noticeable++;
  }
  return { mean: sum / (3 * pixels), noticeable: noticeable / pixels };
}

/** The game's picture as a PNG, for a person to look at. */
export async function frameAsPng(engine: Engine): Promise<Buffer> {
  const url = await engine.run(() => document.querySelector("canvas")?.toDataURL() ?? "", null);
  return Buffer.from(url.split(",")[1], "base64");
}
