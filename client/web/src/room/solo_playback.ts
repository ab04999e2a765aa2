import { signal } from "@preact/signals";
import { OPENING_SEGMENT, positionIn, segmentAt } from "../time/timeline";
import type { Segment, Timeline } from "../time/timeline";
import type { Control } from "./messages";
import type { Transport } from "./transport";

/** Time enough to schedule the sound. */
const LEAD_US = 60_000;

/** What a command changes, by the rules of a room. */
function changes(from: Segment, command: Control): Partial<Segment> {
  const { position, loop } = from;
  const end = from.stop_at ?? Infinity;
  switch (command.action) {
    case "pause":
      return { paused: true };
    case "rate":
      return { rate: command.rate };
    case "seek": {
      const target = Math.min(command.position, end);
      return {
        position: target,
        loop: loop && target < loop.end ? loop : null,
        run_up_until: null,
      };
    }
    case "loop": {
      const { start, end: loopEnd } = command;
      if (start === null || loopEnd === null || loopEnd <= start) return { loop: null };
      return { loop: { start, end: loopEnd }, position: position >= loopEnd ? start : position };
    }
    case "reload":
      return {};
    default: {
      if (!from.paused && position < end) return {};
      const resumeAt = position >= end ? 0 : Math.max(position, from.run_up_until ?? position);
      const runUp = command.run_up ?? 0;
      return { paused: false, position: resumeAt - runUp, run_up_until: runUp ? resumeAt : null };
    }
  }
}

/** A timeline for practice, which needs no server. */
export class SoloTransport implements Transport {
  readonly timeline;

  constructor(
    opening: Partial<Segment>,
    private readonly readClockMs: () => number = () => performance.now(),
  ) {
    const segments = [{ ...OPENING_SEGMENT, ...opening }];
    this.timeline = signal<Timeline>({ epoch: "solo", sequence: 0, segments });
  }

  clockUs(localMs: number): number {
    return Math.round(localMs * 1000);
  }

  control(command: Control): void {
    this.append((from) => ({ ...changes(from, command), action: command.action }));
  }

  /** Keeps the position, rate and loop, as a room does for a new revision. */
  reload(chart: string, stopAt: number | null): void {
    this.append(() => ({ chart, stop_at: stopAt, action: "reload" }));
  }

  private append(change: (from: Segment) => Partial<Segment>): void {
    const timeline = this.timeline.peek();
    const now = this.clockUs(this.readClockMs());
    const last = timeline.segments[timeline.segments.length - 1];
    const at = Math.max(now + LEAD_US, last.at_us + 1);
    const from = { ...last, at_us: at, position: positionIn(last, at) };
    if (from.position >= (from.run_up_until ?? -Infinity)) from.run_up_until = null;
    const kept = timeline.segments.slice(timeline.segments.indexOf(segmentAt(timeline, now)));
    const segments = [...kept, { ...from, ...change(from) }];
    this.timeline.value = { ...timeline, sequence: timeline.sequence + 1, segments };
  }
}
