// Reads what the player has drawn.

import type { Page } from "@playwright/test";
import { expect, stage } from "./fixtures";
import { steady } from "./packages";

export const [RED, GREEN, BLUE]: [number, number, number][] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];
export const at = (x: number, y: number) => ({ moveXEvents: steady(x), moveYEvents: steady(y) });
export const scaled = (scale: number) => ({
  scaleXEvents: steady(scale),
  scaleYEvents: steady(scale),
});

/** Keeps each frame readable after it has been shown. */
export async function keepFrames(page: Page): Promise<void> {
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    Object.assign(HTMLCanvasElement.prototype, {
      getContext(this: HTMLCanvasElement, kind: string, options: object) {
        return getContext.call(this, kind, { ...options, preserveDrawingBuffer: true });
      },
    });
  });
}

/** The brightest red, green and blue within `reach` px of a point of the 1350 × 900 canvas. */
export function colorAt(page: Page, x: number, y: number, reach = 4): Promise<number[]> {
  return page.locator("canvas").evaluate(
    (canvas: HTMLCanvasElement, [x, y, reach]) => {
      const gl = (canvas.getContext("webgl2") ??
        canvas.getContext("webgl")) as WebGLRenderingContext;
      const scale = canvas.width / 1350;
      const side = Math.ceil(2 * reach * scale);
      const pixels = new Uint8Array(4 * side * side);
      gl.readPixels(
        (675 + x - reach) * scale,
        (450 + y - reach) * scale,
        side,
        side,
        gl.RGBA,
        gl.UNSIGNED_BYTE,
        pixels,
      );
      return [0, 1, 2].map((channel) => Math.max(...pixels.filter((_, i) => i % 4 === channel)));
    },
    [x, y, reach],
  );
}

export async function expectColor(
  page: Page,
  what: string,
  [x, y, reach]: number[],
  color: number[],
): Promise<void> {
  const found = await colorAt(page, x, y, reach);
  const difference = Math.max(...found.map((value, channel) => Math.abs(value - color[channel])));
  expect.soft(difference, `${what} is ${found}, and should be ${color}`).toBeLessThan(60);
}

export async function seek(page: Page, position: number): Promise<void> {
  await page.getByRole("slider", { name: "Position" }).fill(`${position}`);
  await expect(stage(page)).toHaveAttribute("data-position", `${position}`);
}
