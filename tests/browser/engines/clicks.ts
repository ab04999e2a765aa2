// Music that is only clicks, and how far apart they are in a recording.

import { line, note, packageOf, wavOf } from "../support/packages";

export const RECORDED_RATE = 48_000;
const LOUD = 0.05;
/** Samples in which a click is over, even a stretched one. */
const CLICK_LENGTH = 0.03 * RECORDED_RATE;

/** Its music has a click every `interval` seconds. Its one note comes at the very end. */
export function clickPackage(seconds: number, interval: number): Uint8Array {
  const samples = new Uint8Array(seconds * RECORDED_RATE).fill(128);
  for (let time = interval; time < seconds - interval; time += interval) {
    for (let i = -24; i <= 24; i++)
      samples[Math.round(time * RECORDED_RATE) + i] += 110 * Math.cos(i / 4) * Math.cos(i / 16);
  }
  const files = { "music.wav": wavOf(samples, RECORDED_RATE) };
  return packageOf([line({ notes: [note("tap", seconds - 1)] })], { seconds, files });
}

/** The middle of each click's energy, in seconds. */
export function clicksIn(samples: Float32Array): number[] {
  const clicks: number[] = [];
  for (let start = 0; start < samples.length - CLICK_LENGTH; start++) {
    if (Math.abs(samples[start]) < LOUD) continue;
    let energy = 0;
    let moment = 0;
    for (let i = start; i < start + CLICK_LENGTH; i++) {
      energy += samples[i] ** 2;
      moment += i * samples[i] ** 2;
    }
    clicks.push(moment / energy / RECORDED_RATE);
    start += CLICK_LENGTH;
  }
  return clicks;
}

/** For each of `clicks`, by how many ms the nearest of `others` is later. */
export function lagsMs(clicks: number[], others: number[]): number[] {
  return clicks.map((click) =>
    others
      .map((other) => 1000 * (other - click))
      .reduce((nearest, lag) => (Math.abs(lag) < Math.abs(nearest) ? lag : nearest), Infinity),
  );
}
