import type { Segment } from "../time/timeline";

/** Where the song was at one instant of the timeline's clock. */
export interface Whereabouts {
  atUs: number;
  position: number;
  segment: Segment;
}

/** A message that comes late takes the song back by less than this, which must not cost the score. */
const LONGEST_CORRECTION = 0.75;
/** A device that drew nothing for this long was asleep, and its player missed nothing. */
const ASLEEP_US = 1.5e6;

/** Where play begins: a run-up only shows the notes before that. */
export const playBeginsAt = ({ position, segment }: Whereabouts): number =>
  Math.max(position, segment.run_up_until ?? position);

/**
 * How the song got from one frame to the next. `again`: it went back, so a new pass begins.
 * `skipped`: it went ahead over notes that could not be played.
 */
export function stepBetween(last: Whereabouts, now: Whereabouts): "onward" | "again" | "skipped" {
  const moved = now.position - last.position;
  if (moved < 0) {
    const isMeant = now.segment.loop !== null || now.segment.action === "seek";
    const back = last.position - playBeginsAt(now);
    return back > (isMeant ? 1e-3 : LONGEST_CORRECTION) ? "again" : "onward";
  }
  const elapsedUs = now.atUs - last.atUs;
  const most = (Math.max(last.segment.rate, now.segment.rate) * elapsedUs) / 1e6;
  return moved > most + 1e-3 || (moved > 0 && elapsedUs > ASLEEP_US) ? "skipped" : "onward";
}
