import { decompressFrame, type ParsedGif, parseGIF } from "gifuct-js";
import { imageDataRGBA as blur } from "stackblur-canvas";
import type { Sprite } from "./batch";
import { paintPicture, type Pen, pixelsOf, withCanvas } from "./canvas";

/** Every phone's WebGL takes textures of this size. */
export const LARGEST_SIDE = 2048;
/** A GIF is put together at full size, and iOS refuses a larger canvas. */
const MOST_GIF_PIXELS = 16e6;
// A GIF frame's disposal methods.
const RESTORE_BACKGROUND = 2;
const RESTORE_PREVIOUS = 3;
/** What browsers use for a frame that gives no delay. */
const DEFAULT_GIF_DELAY_MS = 100;
const BACKDROP_WIDTH = 320;
const BACKDROP_BLUR_RADIUS = 14;

/** A line's texture. A still picture has one frame. */
export interface Animation {
  frames: Sprite[];
  /** Seconds from the start at which each frame begins. */
  starts: number[];
  seconds: number;
}

/** A texture whose size is known. It is decoded once the sizes of the chart's others are, too. */
export interface TextureFile {
  /** Of all its frames, unless it has to shrink. */
  pixels: number;
  decode(mostPixels: number): Promise<Animation>;
}

type Picture = ImageBitmap | HTMLCanvasElement;

/** A copy of `scale` times the size, which still draws at the source's size. */
function scaledCopy(source: Picture, scale: number): Sprite {
  const { width, height } = source;
  const picture = paintPicture(Math.floor(width * scale), Math.floor(height * scale), (pen) => {
    pen.imageSmoothingQuality = "high";
    pen.drawImage(source, 0, 0, pen.canvas.width, pen.canvas.height);
  });
  return { picture, uv: [0, 0, 1, 1], width, height };
}

let lastBitmapUse: Promise<unknown> = Promise.resolve();

/** Lends `use` the decoded picture. They take turns, so only one is in memory at full size. */
function withBitmap<T>(bytes: ArrayBuffer, use: (bitmap: ImageBitmap) => T): Promise<T> {
  const result = lastBitmapUse.then(async () => {
    const bitmap = await createImageBitmap(new Blob([bytes]));
    try {
      return use(bitmap);
    } finally {
      bitmap.close();
    }
  });
  lastBitmapUse = result.catch(() => undefined);
  return result;
}

function playGif(gif: ParsedGif, screen: Pen, scale: number): Animation {
  const animation: Animation = { frames: [], starts: [], seconds: 0 };
  for (const image of gif.frames.filter((frame) => "image" in frame)) {
    const { dims, patch, delay, disposalType } = decompressFrame(image, gif.gct, true);
    const before = disposalType === RESTORE_PREVIOUS && pixelsOf(screen);
    withCanvas(dims.width, dims.height, (part) => {
      part.putImageData(new ImageData(new Uint8ClampedArray(patch), dims.width), 0, 0);
      screen.drawImage(part.canvas, dims.left, dims.top);
    });
    animation.frames.push(scaledCopy(screen.canvas, scale));
    animation.starts.push(animation.seconds);
    animation.seconds += (delay || DEFAULT_GIF_DELAY_MS) / 1000;
    if (before) screen.putImageData(before, 0, 0);
    if (disposalType === RESTORE_BACKGROUND)
      screen.clearRect(dims.left, dims.top, dims.width, dims.height);
  }
  return animation;
}

/** The last decoding is kept, since the chart's next revision most likely asks for the same. */
function textureFile(
  { width, height, frameCount }: { width: number; height: number; frameCount: number },
  decodeAt: (scale: number) => Animation | Promise<Animation>,
): TextureFile {
  const largestScale = Math.min(1, LARGEST_SIDE / Math.max(width, height));
  const fullPixels = width * height * frameCount;
  let last: { scale: number; animation: Animation } | undefined;
  return {
    pixels: fullPixels * largestScale ** 2,
    async decode(mostPixels) {
      const scale = Math.min(largestScale, Math.sqrt(mostPixels / fullPixels));
      if (last?.scale !== scale) last = { scale, animation: await decodeAt(scale) };
      return last.animation;
    },
  };
}

function openGif(bytes: ArrayBuffer): TextureFile {
  const gif = parseGIF(bytes);
  const { width, height } = gif.lsd;
  const frameCount = gif.frames.filter((frame) => "image" in frame).length;
  const isUsable = width * height * frameCount > 0 && width * height <= MOST_GIF_PIXELS;
  if (!isUsable) throw new RangeError("unusable GIF");
  return textureFile({ width, height, frameCount }, (scale) =>
    withCanvas(width, height, (screen) => playGif(gif, screen, scale)),
  );
}

/** Goes by the content, since the extensions of real packages are often wrong. */
export async function openTexture(bytes: ArrayBuffer): Promise<TextureFile> {
  if (new TextDecoder().decode(bytes.slice(0, 4)) === "GIF8") return openGif(bytes);
  const size = await withBitmap(bytes, ({ width, height }) => ({ width, height, frameCount: 1 }));
  return textureFile(size, (scale) =>
    withBitmap(bytes, (bitmap) => ({
      frames: [scaledCopy(bitmap, scale)],
      starts: [0],
      seconds: 1,
    })),
  );
}

/** The cover, blurred in script: Safari has no canvas filters, and each engine scales its own way. */
export function decodeBackdrop(bytes: ArrayBuffer): Promise<Sprite> {
  return withBitmap(bytes, (bitmap) => {
    const scale = Math.min(BACKDROP_WIDTH / bitmap.width, LARGEST_SIDE / bitmap.height);
    const backdrop = scaledCopy(bitmap, scale);
    const { picture } = backdrop;
    blur(picture, 0, 0, picture.width, picture.height, BACKDROP_BLUR_RADIUS);
    return backdrop;
  });
}
