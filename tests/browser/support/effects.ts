// Packages with an extra.json, and the pictures that the player makes of them.

import type { Page } from "@playwright/test";
import { expect } from "./fixtures";
import { beat, type Files, line, packageOf, steady } from "./packages";

/** Red, green and blue, from 0 to 1. */
export type Color = number[];
/** The colour at a place from 0 to 1, with v upwards. */
export type Painter = (u: number, v: number) => Color;

/** The size in px of the frames that drawFrames() gives. */
export const [WIDTH, HEIGHT] = [240, 160];

export const effect = (from: number, to: number, shader: string, vars = {}, more = {}) => ({
  start: beat(from),
  end: beat(to),
  shader,
  vars,
  ...more,
});

export const extraJson = (extra: object): Files => ({
  "extra.json": JSON.stringify({ bpm: 60, ...extra }),
});

/** A shader as charters write them, which gives each pixel the value of `color`. */
export const shaderOf = (color: string, declarations = ""): string => `#version 100
precision mediump float;
varying lowp vec2 uv;
uniform sampler2D screenTexture;
uniform vec2 screenSize;
uniform float time;
${declarations}
void main() {
  gl_FragColor = vec4(${color}, 1.0);
}
`;

/** Lines that hide the score and the other parts of the interface. */
export const WITHOUT_HUD = ["pause", "score", "bar", "name", "level"].map((attachUI) =>
  line({ attachUI }, { alphaEvents: steady(0) }),
);

/** The middle of each pixel, with the bottom row first. */
export const PLACES = Array.from({ length: WIDTH * HEIGHT }, (_, i) => [
  ((i % WIDTH) + 0.5) / WIDTH,
  (Math.floor(i / WIDTH) + 0.5) / HEIGHT,
]);

function bmp(paint: Painter): Uint8Array {
  const header = Buffer.alloc(54);
  header.write("BM");
  const fields = { 2: 54 + 3 * PLACES.length, 10: 54, 14: 40, 18: WIDTH, 22: HEIGHT, 26: 0x180001 };
  for (const [at, value] of Object.entries(fields)) header.writeUInt32LE(value, Number(at));
  const pixels = PLACES.flatMap(([u, v]) => paint(u, v).reverse());
  return Buffer.concat([header, Uint8Array.from(pixels, (share) => Math.round(255 * share))]);
}

/** A chart that shows nothing but this picture, and its effects. */
export function picturePackage(paint: Painter, effects: object[], files: Files = {}): Uint8Array {
  const scale = steady(1350 / WIDTH);
  const extended = { scaleXEvents: scale, scaleYEvents: scale };
  return packageOf([line({ Texture: "picture.bmp", extended }), ...WITHOUT_HUD], {
    seconds: 5,
    files: { "picture.bmp": bmp(paint), ...extraJson({ effects }), ...files },
  });
}

/** Each frame has a colour for each of PLACES. The page must have the harness open. */
export async function drawFrames(page: Page, id: string, times: number[], resolution = 1) {
  const wanted = { id, width: WIDTH, height: HEIGHT, times, resolution };
  const drawn = await page.evaluate((wanted) => window.harness.drawFrames(wanted), wanted);
  expect(drawn.error, "WebGL's error").toBe(0);
  const frames = drawn.frames.map((base64): Color[] => {
    const bytes = Buffer.from(base64, "base64");
    return PLACES.map((_, i) => [0, 1, 2].map((channel) => bytes[4 * i + channel] / 255));
  });
  return { frames, omissions: drawn.omissions };
}

const clamp = (value: number, high: number): number => Math.min(Math.max(value, 0), high);

/** Reads a frame as a GPU does: between its pixels, and at its edge for a place outside. */
export function samplerOf(frame: Color[]): Painter {
  return (u, v) => {
    const [x, y] = [clamp(u * WIDTH - 0.5, WIDTH - 1), clamp(v * HEIGHT - 0.5, HEIGHT - 1)];
    const [left, low] = [Math.min(Math.floor(x), WIDTH - 2), Math.min(Math.floor(y), HEIGHT - 2)];
    const along = (row: number): Color =>
      blend(frame[row * WIDTH + left], frame[row * WIDTH + left + 1], x - left);
    return blend(along(low), along(low + 1), y - low);
  };
}

export const blend = (from: Color, to: Color, share: number): Color =>
  from.map((value, channel) => value + (to[channel] - value) * share);

export const painted = (paint: Painter): Color[] =>
  PLACES.map(([u, v]) => paint(u, v).map((value) => clamp(value, 1)));

/** The share of the pixels that have a colour off by more than `levels`, of 255. */
export function shareOff(frame: Color[], reference: Color[], levels = 3): number {
  const isOff = (color: Color, i: number): boolean =>
    color.some((value, channel) => !(255 * Math.abs(value - reference[i][channel]) <= levels));
  return frame.filter(isOff).length / frame.length;
}
