// What play, pause, seek, rate and loop do to a timeline. This is the twin of
// server/rooms/playback.cpp, and tests/vectors/playback.json holds the two together.

import { musicEnd, passIn, positionIn, unboundedPosition } from "../time/timeline";
import type { Loop, Segment } from "../time/timeline";
import type { Control } from "./messages";

export const SHORTEST_LOOP_SECONDS = 0.1;
export const COUNT_IN_SECONDS = 3;
const LONGEST_RUN_UP_SECONDS = 60;
/** Lets a loop from 0.2 to 0.3 count as 0.1 s long. */
const ROUNDING_MARGIN_SECONDS = 1e-9;

const isNonNegative = (value: number | null): value is number =>
  value !== null && Number.isFinite(value) && value >= 0;

export const isLongEnough = ({ start, end }: Loop): boolean =>
  end - start >= SHORTEST_LOOP_SECONDS - ROUNDING_MARGIN_SECONDS;

const startsAtEnd = (segment: Segment): boolean => segment.position >= musicEnd(segment);

/** False for a number that is negative or not finite, and for a loop that cannot be played. */
export function isValidControl(command: Control, last: Segment): boolean {
  switch (command.action) {
    case "seek":
      return isNonNegative(command.position);
    case "rate":
      return isNonNegative(command.rate);
    case "loop": {
      const { start, end } = command;
      if (start === null && end === null) return true;
      if (!isNonNegative(start) || !isNonNegative(end)) return false;
      return isLongEnough({ start, end: Math.min(end, musicEnd(last)) });
    }
    case "play":
    case "ready_check":
    case "start": {
      const runUp = command.run_up ?? 0;
      return isNonNegative(runUp) && runUp <= LONGEST_RUN_UP_SECONDS;
    }
    case "pause":
    case "reload":
      return true;
  }
}

/** The segment that goes on at `atUs` exactly as `last` would. */
function continuation(last: Segment, atUs: number): Segment {
  const next = { ...last, at_us: atUs, position: positionIn(last, atUs), pass: passIn(last, atUs) };
  if (last.run_up_until !== null && unboundedPosition(last, atUs) >= last.run_up_until) {
    next.run_up_until = null;
  }
  return next;
}

function jumped(segment: Segment, position: number): Segment {
  const pass = position < segment.position ? segment.pass + 1 : segment.pass;
  return { ...segment, position, pass, run_up_until: null };
}

/** A song that has ended does not start by being moved away from its end. It waits for `play`. */
function pausedIfEndIsLeft(before: Segment, after: Segment): Segment {
  return startsAtEnd(before) && !startsAtEnd(after) ? { ...after, paused: true } : after;
}

function resumed(segment: Segment, runUp: number): Segment {
  if (runUp === 0) return { ...segment, paused: false };
  // A pause inside a run-up does not move the place that the player is running up to.
  const target = segment.run_up_until ?? segment.position;
  return { ...segment, paused: false, position: target - runUp, run_up_until: target };
}

/** The segment on music that ends at `stopAt`, with its position and loop inside the music. */
export function fittedToMusic(segment: Segment, stopAt: number | null): Segment {
  const end = stopAt ?? Infinity;
  const fitted = { ...segment, stop_at: stopAt, position: Math.min(segment.position, end) };
  if (!segment.loop) return fitted;
  const loop = { start: segment.loop.start, end: Math.min(segment.loop.end, end) };
  if (!isLongEnough(loop)) return { ...fitted, loop: null };
  if (fitted.position >= loop.end) return jumped({ ...fitted, loop }, loop.start);
  if (fitted.run_up_until !== null && fitted.run_up_until >= loop.end) fitted.run_up_until = null;
  return { ...fitted, loop };
}

/** The segment that a new revision starts at `atUs`, with music that ends at `stopAt`. */
export function applyRevision(last: Segment, atUs: number, stopAt: number | null): Segment {
  const next = { ...continuation(last, atUs), action: "reload" };
  return pausedIfEndIsLeft(next, fittedToMusic(next, stopAt));
}

/** The segment that a valid command starts at `atUs`. */
export function applyControl(last: Segment, atUs: number, command: Control): Segment {
  const next = { ...continuation(last, atUs), action: command.action };
  switch (command.action) {
    case "pause":
      return { ...next, paused: true };
    case "rate":
      return { ...next, rate: command.rate };
    case "seek": {
      const position = Math.min(command.position, musicEnd(next));
      const leavesLoop = next.loop !== null && position >= next.loop.end;
      const loop = leavesLoop ? null : next.loop;
      return pausedIfEndIsLeft(next, jumped({ ...next, loop }, position));
    }
    case "loop": {
      const { start, end } = command;
      const loop = start === null || end === null ? null : { start, end };
      return pausedIfEndIsLeft(next, fittedToMusic({ ...next, loop }, next.stop_at));
    }
    case "play":
      return next.paused ? resumed(next, command.run_up ?? 0) : next;
    // Alone, there is nobody to wait for, so a ready check starts at once.
    case "ready_check":
    case "start":
      return resumed(
        startsAtEnd(next) ? jumped(next, 0) : next,
        command.run_up ?? COUNT_IN_SECONDS,
      );
    case "reload":
      return next;
  }
}
