import { type Segment, type Timeline, unboundedPosition } from "../time/timeline";

/** A stretch of time in which the song runs straight on. A loop makes one for each lap. */
export interface Run {
  /** Stays the same from one timeline message to the next. */
  key: string;
  segment: Segment;
  startUs: number;
  /** May come earlier with a later message. */
  endUs: number;
  /** At `startUs`. */
  position: number;
}

export const positionInRun = (run: Run, atUs: number): number =>
  run.position + (run.segment.rate * (atUs - run.startUs)) / 1e6;

/** The runs that overlap the span from `fromUs` to `toUs`. */
export function runsBetween({ epoch, segments }: Timeline, fromUs: number, toUs: number): Run[] {
  const runs: Run[] = [];
  segments.forEach((segment, index) => {
    if (segment.paused || segment.rate <= 0) return;
    const overUs = segments[index + 1]?.at_us ?? Infinity;
    const reaches = (position: number): number =>
      segment.at_us + ((position - segment.position) / segment.rate) * 1e6;
    const add = (lap: number, startUs: number, position: number, endsAt: number): void => {
      const endUs = Math.min(reaches(endsAt), overUs);
      if (startUs >= Math.min(endUs, toUs) || endUs <= fromUs) return;
      runs.push({ key: `${epoch}:${segment.at_us}:${lap}`, segment, startUs, endUs, position });
    };
    const { loop } = segment;
    add(0, segment.at_us, segment.position, loop?.end ?? segment.stop_at ?? Infinity);
    if (!loop) return;
    const length = loop.end - loop.start;
    const lapAt = (us: number): number =>
      Math.floor((unboundedPosition(segment, us) - loop.start) / length);
    for (let lap = Math.max(1, lapAt(fromUs)); lap <= lapAt(Math.min(toUs, overUs)); lap++) {
      add(lap, reaches(loop.start + lap * length), loop.start, loop.end + lap * length);
    }
  });
  return runs;
}

/** One instant on both the timeline's clock and the audio clock: what starts at `audioTime` is heard at `atUs`. */
export interface ClockAnchor {
  atUs: number;
  audioTime: number;
}

export const audioTimeAt = (anchor: ClockAnchor, us: number): number =>
  anchor.audioTime + (us - anchor.atUs) / 1e6;

export const timelineUsAt = (anchor: ClockAnchor, audioTime: number): number =>
  anchor.atUs + (audioTime - anchor.audioTime) * 1e6;
