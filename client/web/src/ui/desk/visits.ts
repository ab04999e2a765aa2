// The commands that take a room to a place in the music.

import type { Control } from "../../room/messages";
import type { Loop } from "../../time/timeline";

const LEAD_IN_SECONDS = 2;
const LEAD_OUT_SECONDS = 1.5;

const leadIn = (position: number): number => Math.max(position - LEAD_IN_SECONDS, 0);

/** Plays from just before `position`. A loop that would turn back before it is ended. */
export function commandsToPlay(position: number, loop: Loop | null): Control[] {
  const play: Control[] = [{ action: "seek", position: leadIn(position) }, { action: "play" }];
  const isInTheWay = loop !== null && loop.end <= position;
  return isInTheWay ? [{ action: "loop", start: null, end: null }, ...play] : play;
}

/** Repeats a stretch, with a little of the music around it. */
export function commandsToLoop({ start, end }: Loop, musicSeconds: number | null): Control[] {
  const loopEnd = Math.min(end + LEAD_OUT_SECONDS, musicSeconds ?? Infinity);
  return [{ action: "loop", start: leadIn(start), end: loopEnd }, ...commandsToPlay(start, null)];
}
