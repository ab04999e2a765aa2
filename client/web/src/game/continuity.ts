import type { Segment } from "../time/timeline";

/** Where the song was at one instant of the timeline's clock. */
export interface SongPoint {
  atUs: number;
  position: number;
  segment: Segment;
}

/** A late message takes the song back by fewer seconds than this. That must not reset the score. */
const LONGEST_CORRECTION = 0.75;
/** A device that drew nothing for this long was asleep, and its player missed nothing. */
const ASLEEP_US = 1.5e6;
/** Seconds by which a position may be off without counting as a jump. */
const JUMP_TOLERANCE = 1e-3;

/** Where play begins: a run-up only shows the notes before that. */
export const playBeginsAt = ({ position, segment }: SongPoint): number =>
  Math.max(position, segment.run_up_until ?? position);

/**
 * How the song got from one frame to the next. `again`: it went back, so a new pass begins.
 * `skipped`: it went ahead over notes that could not be played.
 */
export function stepBetween(last: SongPoint, now: SongPoint): "onward" | "again" | "skipped" {
  const moved = now.position - last.position;
  if (moved < 0) {
    const isDeliberate = now.segment.loop !== null || now.segment.action === "seek";
    const back = last.position - playBeginsAt(now);
    return back > (isDeliberate ? JUMP_TOLERANCE : LONGEST_CORRECTION) ? "again" : "onward";
  }
  const elapsedUs = now.atUs - last.atUs;
  const most = (Math.max(last.segment.rate, now.segment.rate) * elapsedUs) / 1e6;
  return moved > most + JUMP_TOLERANCE || (moved > 0 && elapsedUs > ASLEEP_US)
    ? "skipped"
    : "onward";
}
