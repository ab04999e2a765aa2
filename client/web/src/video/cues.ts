import { musicEnd, positionIn, type Segment, segmentAt, type Timeline } from "../time/timeline";

/** Where something is, in seconds, and how fast it runs. The rate is 0 while it stands still. */
export interface Cue {
  position: number;
  rate: number;
}

/** Where the music is, and where it goes on from after the next command or turn of its loop. */
export interface Cues {
  now: Cue;
  next: (Cue & { inSeconds: number }) | undefined;
}

function cueIn(segment: Segment, atUs: number): Cue {
  const position = positionIn(segment, atUs);
  const isRunning = !segment.paused && atUs >= segment.at_us && position < musicEnd(segment);
  return { position, rate: isRunning ? segment.rate : 0 };
}

export function cuesAt(timeline: Timeline, atUs: number): Cues {
  const segment = segmentAt(timeline, atUs);
  const now = cueIn(segment, atUs);
  const scheduled = timeline.segments.find(({ at_us }) => at_us > atUs);
  const next = scheduled && {
    ...cueIn(scheduled, scheduled.at_us),
    inSeconds: (scheduled.at_us - atUs) / 1e6,
  };
  const { loop } = segment;
  if (!loop || now.rate === 0) return { now, next };
  const inSeconds = (loop.end - now.position) / now.rate;
  if (next && next.inSeconds <= inSeconds) return { now, next };
  return { now, next: { position: loop.start, rate: now.rate, inSeconds } };
}
