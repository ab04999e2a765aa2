import { passIn, type Segment } from "../time/timeline";

/** Where the song was at one instant of the timeline's clock. */
export interface SongPoint {
  epoch: string;
  atUs: number;
  position: number;
  segment: Segment;
}

/** A device that drew nothing for this long was asleep, and its player missed nothing. */
const ASLEEP_US = 1.5e6;
/** Seconds by which a position may be off without counting as a jump. */
export const JUMP_TOLERANCE = 1e-3;

/** Where play begins: a run-up only shows the notes before that. */
export const playBeginsAt = ({ position, segment }: SongPoint): number =>
  Math.max(position, segment.run_up_until ?? position);

export const passAt = ({ segment, atUs }: SongPoint): number => passIn(segment, atUs);

/** Whether play went on from `last` to `now`, with no jump and with the device awake. */
export function isOnward(last: SongPoint, now: SongPoint): boolean {
  if (last.epoch !== now.epoch || passAt(last) !== passAt(now)) return false;
  const moved = playBeginsAt(now) - playBeginsAt(last);
  const elapsedUs = now.atUs - last.atUs;
  const most = (Math.max(last.segment.rate, now.segment.rate) * elapsedUs) / 1e6;
  const hasSlept = moved > 0 && elapsedUs > ASLEEP_US;
  return moved >= -JUMP_TOLERANCE && moved <= most + JUMP_TOLERANCE && !hasSlept;
}
