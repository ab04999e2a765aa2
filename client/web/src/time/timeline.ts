// Times ending in `Us` or `_us` are microseconds on the server's clock, unless they say "local".

import type { Schemas } from "../api/schema";

/** Its `segments` are the one in force and all that are scheduled, in order. There is always one. */
export type Timeline = Omit<Schemas["Timeline"], "type">;

/** How the song runs from `at_us` until the next segment, as docs/protocol.md has it. */
export type Segment = Timeline["segments"][number];

/** A section that repeats, in seconds of the music. */
export type Loop = NonNullable<Segment["loop"]>;

export const OPENING_SEGMENT: Segment = {
  at_us: 0,
  chart: null,
  position: 0,
  rate: 1,
  paused: true,
  loop: null,
  stop_at: null,
  run_up_until: null,
  action: "open",
  by: "",
  by_host: false,
  pass: 0,
};

/** The position if there were no loop and no end. */
export function unboundedPosition(segment: Segment, nowUs: number): number {
  if (segment.paused || nowUs < segment.at_us) return segment.position;
  return segment.position + (segment.rate * (nowUs - segment.at_us)) / 1e6;
}

export function positionIn(segment: Segment, nowUs: number): number {
  const p = unboundedPosition(segment, nowUs);
  const { loop } = segment;
  if (loop && p >= loop.end) return loop.start + ((p - loop.start) % (loop.end - loop.start));
  return Math.min(p, segment.stop_at ?? Infinity);
}

/** The segment's `pass`, and one more for each time that its loop has come round. */
export function passIn(segment: Segment, nowUs: number): number {
  const { loop, pass } = segment;
  if (!loop) return pass;
  const repeated = unboundedPosition(segment, nowUs) - positionIn(segment, nowUs);
  return pass + Math.round(repeated / (loop.end - loop.start));
}

export const musicEnd = (segment: Segment): number => segment.stop_at ?? Infinity;

/** The last segment that has begun, else the first. */
export function segmentAt({ segments }: Timeline, nowUs: number): Segment {
  let index = segments.length - 1;
  while (index > 0 && segments[index].at_us > nowUs) index--;
  return segments[index];
}

export function isRunningAt(timeline: Timeline, nowUs: number): boolean {
  const segment = segmentAt(timeline, nowUs);
  return !segment.paused && segment.rate > 0 && positionIn(segment, nowUs) < musicEnd(segment);
}

/**
 * The timeline after a later message of the same room. Segments that the message has dropped are
 * kept while they are in force at `nowUs`, since this device may be a little behind the server.
 */
export function updated(known: Timeline, newer: Timeline, nowUs: number): Timeline {
  if (newer.epoch !== known.epoch) return newer;
  if (newer.sequence < known.sequence) return known;
  const overlap = known.segments.findIndex(({ at_us }) => at_us === newer.segments[0].at_us);
  if (overlap < 0) return newer;
  const segments = [...known.segments.slice(0, overlap), ...newer.segments];
  const inForce = segments.indexOf(segmentAt({ ...newer, segments }, nowUs));
  return { ...newer, segments: segments.slice(inForce) };
}
