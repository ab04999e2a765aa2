// Pictures are kept as ImageData, and a canvas lives only while it is painted on. Older iOS caps
// the memory of all canvases together.

export type Pen = CanvasRenderingContext2D;

/** Frees a canvas's memory now. iOS would otherwise hold it until the next garbage collection. */
export function releaseCanvas(canvas: HTMLCanvasElement): void {
  canvas.width = 0;
  canvas.height = 0;
}

/** Lends `use` a blank canvas, and releases it afterwards. */
export function withCanvas<T>(width: number, height: number, use: (pen: Pen) => T): T {
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.round(width));
  canvas.height = Math.max(1, Math.round(height));
  try {
    const pen = canvas.getContext("2d", { willReadFrequently: true });
    if (!pen) throw new Error("no 2D canvas");
    return use(pen);
  } finally {
    releaseCanvas(canvas);
  }
}

export const pixelsOf = (pen: Pen): ImageData =>
  pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height);

export function paintPicture(width: number, height: number, paint: (pen: Pen) => void): ImageData {
  return withCanvas(width, height, (pen) => {
    paint(pen);
    return pixelsOf(pen);
  });
}
