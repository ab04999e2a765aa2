// Videos that ffmpeg makes for a test, and a chart that shows how far one is off.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { extraJson, WITHOUT_HUD } from "./effects";
import { beat, event, gif, line, packageOf, steady } from "./packages";
import { at } from "./pixels";

export const FRAMES_A_SECOND = 60;
/** A frame shows its number as this many stripes, with the lowest bit on the left. */
const BITS = 12;
const VIDEO_SECONDS = 20;
/** In seconds of the music. It has the chart's offset in it. */
export const VIDEO_START = 1.25;
const OFFSET_MS = 250;

export const CODECS = {
  h264: "-c:v libx264 -preset veryfast -g 120 -c:a aac -f mp4",
  /** It has no sound, since WebKit would wait for PulseAudio's idle sink to wake. */
  vp8: "-c:v libvpx -deadline realtime -g 120 -an -f webm",
  /** No browser plays it, though each can play its sound. */
  mpeg2: "-c:v mpeg2video -c:a aac -f mp4",
};

/** `pixels` are grey, one byte each, for all frames. The video has a sound, as most do. */
export function encodeVideo(pixels: Uint8Array, size: [number, number], codec = CODECS.h264) {
  const folder = mkdtempSync(join(tmpdir(), "chartd-video-"));
  const [width, height] = size;
  const options =
    `-v error -f rawvideo -pix_fmt gray -s ${width}x${height} -r ${FRAMES_A_SECOND} -i - ` +
    `-f lavfi -i sine=r=44100:d=${pixels.length / width / height / FRAMES_A_SECOND} ` +
    `-vf scale=${16 * width}:${16 * height}:flags=neighbor -pix_fmt yuv420p ${codec}`;
  try {
    execFileSync("ffmpeg", [...options.split(" "), join(folder, "video")], { input: pixels });
    return readFileSync(join(folder, "video"));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** A video that counts its frames, beside a patch whose colour tells the chart's time. */
export function countingPackage(codec = CODECS.h264): Uint8Array {
  const stripes = Uint8Array.from({ length: VIDEO_SECONDS * FRAMES_A_SECOND * BITS }, (_, i) =>
    (Math.floor(i / BITS) >> (i % BITS)) & 1 ? 255 : 0,
  );
  const colorEvents = Array.from({ length: 30 }, (_, second) =>
    event(second, second + 1, [8 * second, 0, 0], [8 * second, 250, 0]),
  );
  const extended = { scaleXEvents: steady(100), scaleYEvents: steady(900), colorEvents };
  const video = { path: "counter", time: beat(VIDEO_START - OFFSET_MS / 1000), scale: "fit" };
  return packageOf([line({ Texture: "white.gif", extended }, at(675, 0)), ...WITHOUT_HUD], {
    seconds: 30,
    meta: { offset: OFFSET_MS },
    files: {
      "white.gif": gif([255, 255, 255]),
      counter: encodeVideo(stripes, [BITS, 1], codec),
      ...extraJson({ videos: [video] }),
    },
  });
}

/** One picture of countingPackage(). */
export interface Reading {
  /** Of the video. */
  frame: number;
  /** Seconds of the chart, to 4 ms. */
  time: number;
}

/** Runs in the page, and leaves only a small picture, since software draws it here. */
export function spareTheCpu(): void {
  for (const part of document.querySelectorAll<HTMLElement>(".stage > *"))
    part.style.cssText = part.matches(".field") ? "width: 240px; height: 160px" : "display: none";
}

/** Runs in the page, and reads each of its frames for so many ms. At least one is read. */
export function readFrames(ms: number): Promise<Reading[]> {
  const canvas = document.querySelector("canvas") as HTMLCanvasElement;
  const gl = canvas.getContext("webgl2") as WebGL2RenderingContext;
  const row = new Uint8Array(4 * canvas.width);
  const readings: Reading[] = [];
  const until = performance.now() + ms;
  return new Promise((resolve) => {
    const read = (): void => {
      gl.readPixels(0, canvas.height >> 1, canvas.width, 1, gl.RGBA, gl.UNSIGNED_BYTE, row);
      let frame = 0;
      for (let bit = 0; bit < 12; bit++)
        if (row[4 * Math.floor(((bit + 0.4) / 12) * canvas.width)] > 128) frame += 1 << bit;
      const [red, green] = row.slice(-4);
      readings.push({ frame, time: Math.round(red / 8) + green / 250 });
      if (performance.now() < until) requestAnimationFrame(read);
      else resolve(readings);
    };
    requestAnimationFrame(read);
  });
}

/** By how many ms of the timeline the middle of the video's frame is ahead of the chart. */
export const errorMsOf = ({ frame, time }: Reading): number =>
  1000 * (VIDEO_START - OFFSET_MS / 1000 + (frame + 0.5) / FRAMES_A_SECOND - time);

export const worstMsOf = (readings: Reading[]): number =>
  Math.max(...readings.map((reading) => Math.abs(errorMsOf(reading))));

/** How often the chart's time went back. */
export const turnsIn = (readings: Reading[]): number =>
  readings.filter(({ time }, i) => i > 0 && time < readings[i - 1].time - 0.1).length;
