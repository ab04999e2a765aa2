import { median } from "../math";

export const BEAT_MS = 1000;
export const TAPS_NEEDED = 12;
/** Taps that stray further than this, as a median, were not on any beat. */
const WIDEST_SPREAD_MS = 45;
/** A tap that is earlier than this counts as late for the beat before: devices are seldom early. */
const EARLIEST_MS = -300;

/** How late a tap is, `sinceFirstBeatMs` after the first beat. */
export function tapError(sinceFirstBeatMs: number): number {
  const beat = Math.floor((sinceFirstBeatMs - EARLIEST_MS) / BEAT_MS);
  return sinceFirstBeatMs - beat * BEAT_MS;
}

/** The offset in whole ms that these errors show, or nothing if they are too uneven. */
export function offsetFromTaps(errors: number[]): number | undefined {
  const middle = median(errors);
  const spread = median(errors.map((error) => Math.abs(error - middle)));
  return spread <= WIDEST_SPREAD_MS ? Math.round(middle) : undefined;
}
