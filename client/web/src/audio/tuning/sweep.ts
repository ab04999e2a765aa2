// The sound of a tuning: a soft whistle up, and one down. docs/protocol.md gives it for other players.

import { SAMPLE_RATE } from "../decode";

export const DIRECTIONS = ["rising", "falling"] as const;
export type Direction = (typeof DIRECTIONS)[number];

export const SWEEP_SECONDS = 0.2;
/** What a phone's speaker and a laptop's microphone both carry. */
const LOW_HERTZ = 800;
const HIGH_HERTZ = 6800;
const AMPLITUDE = 0.5;

/** Half a sine, from the first of `length` samples to the last. */
export const taper = (index: number, length: number): number =>
  Math.sin((Math.PI * index) / length);

export function sweep(direction: Direction): Float32Array<ArrayBuffer> {
  const [from, to] = direction === "rising" ? [LOW_HERTZ, HIGH_HERTZ] : [HIGH_HERTZ, LOW_HERTZ];
  const length = Math.round(SWEEP_SECONDS * SAMPLE_RATE);
  return Float32Array.from({ length }, (_, i) => {
    const seconds = i / SAMPLE_RATE;
    const cycles = seconds * (from + ((to - from) * seconds) / (2 * SWEEP_SECONDS));
    return AMPLITUDE * taper(i, length) * Math.sin(2 * Math.PI * cycles);
  });
}
