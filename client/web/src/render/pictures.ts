import { decompressFrame, parseGIF } from "gifuct-js";
import type { Sprite } from "./batch";

/** Every phone's WebGL takes textures of this size. */
export const LARGEST_SIDE = 2048;
/** A GIF is scaled down until all its frames fit in this many pixels (64 MB). */
const GIF_PIXELS = 16e6;
// A GIF frame's disposal methods.
const RESTORE_BACKGROUND = 2;
const RESTORE_PREVIOUS = 3;
/** What browsers use for a frame that gives no delay. */
const DEFAULT_GIF_DELAY_MS = 100;
/** The widths that a cover passes through to become its blurred backdrop. */
const BLUR_WIDTHS = [320, 96, 32, 56, 100, 180];

/** A line's texture. A still picture has one frame. */
export interface Animation {
  frames: Sprite[];
  /** Seconds from the start at which each frame begins. */
  starts: number[];
  seconds: number;
}

export function blankCanvas(width: number, height: number): CanvasRenderingContext2D {
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.round(width));
  canvas.height = Math.max(1, Math.round(height));
  // Kept in memory: these are drawn once and then uploaded.
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("no 2D canvas");
  return context;
}

function wholeSprite(picture: HTMLCanvasElement, width: number, height: number): Sprite {
  return { picture, uv: [0, 0, 1, 1], width, height };
}

/** A copy that is at most `scale` times as large, and that still draws at the source's size. */
function copyOf(source: ImageBitmap | HTMLCanvasElement, scale = 1): Sprite {
  const { width, height } = source;
  const fit = Math.min(scale, 1, LARGEST_SIDE / Math.max(width, height));
  const context = blankCanvas(width * fit, height * fit);
  context.imageSmoothingQuality = "high";
  context.drawImage(source, 0, 0, context.canvas.width, context.canvas.height);
  return wholeSprite(context.canvas, width, height);
}

function decodeGif(bytes: ArrayBuffer): Animation {
  const gif = parseGIF(bytes);
  const { width, height } = gif.lsd;
  const images = gif.frames.filter((frame) => "image" in frame);
  if (images.length === 0 || width * height > GIF_PIXELS) throw new RangeError("unusable GIF");
  const scale = Math.sqrt(GIF_PIXELS / (width * height * images.length));
  const screen = blankCanvas(width, height);
  const animation: Animation = { frames: [], starts: [], seconds: 0 };
  for (const image of images) {
    const { dims, patch, delay, disposalType } = decompressFrame(image, gif.gct, true);
    const before = disposalType === RESTORE_PREVIOUS && screen.getImageData(0, 0, width, height);
    const part = blankCanvas(dims.width, dims.height);
    part.putImageData(new ImageData(new Uint8ClampedArray(patch), dims.width), 0, 0);
    screen.drawImage(part.canvas, dims.left, dims.top);
    animation.frames.push(copyOf(screen.canvas, scale));
    animation.starts.push(animation.seconds);
    animation.seconds += (delay || DEFAULT_GIF_DELAY_MS) / 1000;
    if (before) screen.putImageData(before, 0, 0);
    if (disposalType === RESTORE_BACKGROUND)
      screen.clearRect(dims.left, dims.top, dims.width, dims.height);
  }
  return animation;
}

/** Goes by the content, since the extensions of real packages are often wrong. */
export async function decodeTexture(bytes: ArrayBuffer): Promise<Animation> {
  if (new TextDecoder().decode(bytes.slice(0, 4)) === "GIF8") return decodeGif(bytes);
  const bitmap = await createImageBitmap(new Blob([bytes]));
  const frames = [copyOf(bitmap)];
  bitmap.close();
  return { frames, starts: [0], seconds: 1 };
}

/** The cover, blurred by shrinking it and growing it again: Safari has no canvas filters. */
export async function decodeBackdrop(bytes: ArrayBuffer): Promise<Sprite> {
  const bitmap = await createImageBitmap(new Blob([bytes]));
  const { width, height } = bitmap;
  let picture: ImageBitmap | HTMLCanvasElement = bitmap;
  for (const side of BLUR_WIDTHS) {
    const context = blankCanvas(side, Math.min((side * height) / width, LARGEST_SIDE));
    context.imageSmoothingQuality = "high";
    context.drawImage(picture, 0, 0, context.canvas.width, context.canvas.height);
    picture = context.canvas;
  }
  bitmap.close();
  return wholeSprite(picture as HTMLCanvasElement, width, height);
}
