// Ways of taking the whole room to a place in the music.

import { room } from "../session";

const LEAD_IN_SECONDS = 2;
const LEAD_OUT_SECONDS = 1.5;

export function playFromBefore(position: number): void {
  room.control({ action: "seek", position: Math.max(position - LEAD_IN_SECONDS, 0) });
  room.control({ action: "play" });
  // The list that was clicked may have pushed the picture off the screen.
  document.querySelector(".monitor .stage")?.scrollIntoView({ block: "nearest" });
}

/** Repeats the stretch from `start` to `end`, with a little of the music around it. */
export function loopAround(start: number, end: number, musicSeconds: number | null): void {
  const from = Math.max(start - LEAD_IN_SECONDS, 0);
  room.control({
    action: "loop",
    start: from,
    end: Math.min(end + LEAD_OUT_SECONDS, musicSeconds ?? Infinity),
  });
  playFromBefore(start);
}
