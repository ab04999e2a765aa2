// Small RPE packages. Their tempo is 60, so a beat is a second.

import { zipSync } from "fflate";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export type Files = Record<string, Uint8Array | string>;

const NOTE_TYPES = { tap: 1, hold: 2, flick: 3, drag: 4 };

export const beat = (seconds: number) => [
  Math.floor(seconds),
  Math.round((seconds % 1) * 1000),
  1000,
];

export function event(from: number, to: number, start: unknown, end = start, more: object = {}) {
  return { startTime: beat(from), endTime: beat(to), start, end, easingType: 1, ...more };
}

export const steady = (value: unknown) => [event(0, 1, value)];

export function note(
  kind: keyof typeof NOTE_TYPES,
  time: number,
  more: { until?: number } & Record<string, unknown> = {},
) {
  const { until = time, ...fields } = more;
  const usual = {
    positionX: 0,
    above: 1,
    isFake: 0,
    speed: 1,
    size: 1,
    yOffset: 0,
    alpha: 255,
    visibleTime: 999999,
  };
  return {
    type: NOTE_TYPES[kind],
    startTime: beat(time),
    endTime: beat(until),
    ...usual,
    ...fields,
  };
}

/** A visible line through the middle, but for what `layer` and `fields` say. */
export function line(fields: object = {}, layer: object = {}) {
  const still = { moveXEvents: steady(0), moveYEvents: steady(0), rotateEvents: steady(0) };
  const eventLayers = [{ ...still, alphaEvents: steady(255), speedEvents: steady(5), ...layer }];
  return {
    Name: "",
    Texture: "line.png",
    father: -1,
    isCover: 1,
    zOrder: 0,
    bpmfactor: 1,
    notes: [],
    eventLayers,
    ...fields,
  };
}

export function chartJson(lines: object[], meta: object = {}): string {
  const about = { name: "Test", level: "IN 1", charter: "Charter", composer: "Composer" };
  const META = {
    RPEVersion: 162,
    offset: 0,
    song: "music.wav",
    background: "cover.gif",
    ...about,
    ...meta,
  };
  return JSON.stringify({ BPMList: [{ bpm: 60, startTime: beat(0) }], META, judgeLineList: lines });
}

/** A quiet tone. */
export function wav(seconds: number): Uint8Array {
  const rate = 8000;
  const tone = Uint8Array.from({ length: seconds * rate }, (_, i) => 128 + 9 * Math.sin(i / 3));
  return wavOf(tone, rate);
}

/** One channel of 8 bits, in which 128 is silence. */
export function wavOf(samples: Uint8Array, rate: number): Uint8Array {
  const header = Buffer.from(
    "RIFF....WAVEfmt \x10\0\0\0\x01\0\x01\0........\x01\0\x08\0data....",
    "latin1",
  );
  for (const [at, value] of [
    [4, 36 + samples.length],
    [24, rate],
    [28, rate],
    [40, samples.length],
  ]) {
    header.writeUInt32LE(value, at);
  }
  return Buffer.concat([header, samples]);
}

/** One pixel, with a frame of a second for each colour. */
export function gif(...colors: [number, number, number][]): Uint8Array {
  const frames = colors.flatMap((color) => [
    ...[0x21, 0xf9, 4, 0, 100, 0, 0, 0],
    ...[0x2c, 0, 0, 0, 0, 1, 0, 1, 0, 0x80, ...color, 0, 0, 0],
    ...[2, 2, 0x44, 0x01, 0],
  ]);
  return Uint8Array.from([...Buffer.from("GIF89a"), 1, 0, 1, 0, 0, 0, 0, ...frames, 0x3b]);
}

export function packageFiles(chart: Uint8Array | string, seconds: number): Files {
  return {
    "info.yml": "chart: chart.json\nmusic: music.wav\nillustration: cover.gif\naspectRatio: 1.5\n",
    "chart.json": chart,
    "music.wav": wav(seconds),
    "cover.gif": gif([0, 0, 0]),
  };
}

/** Makes the folder, with its parents, and puts the files in it. */
export function writeFolder(folder: string, files: Files): void {
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
}

export function zip(files: Files): Uint8Array {
  const entries = Object.entries(files).map(([name, content]) => [name, Buffer.from(content)]);
  return zipSync(Object.fromEntries(entries), { level: 1, mtime: "2020-01-01" });
}

export function packageOf(
  lines: object[],
  { seconds = 60, meta = {}, files = {} as Files } = {},
): Uint8Array {
  return zip({ ...packageFiles(chartJson(lines, meta), seconds), ...files });
}
