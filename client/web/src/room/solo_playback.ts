import { signal } from "@preact/signals";
import { OPENING_SEGMENT, segmentAt } from "../time/timeline";
import type { Segment, Timeline } from "../time/timeline";
import type { Control } from "./messages";
import type { Playback } from "./playback";
import { applyControl, applyRevision, isValidControl } from "./playback_rules";

/** A command takes effect this much later, which leaves time to schedule the sound. */
export const SOLO_LEAD_US = 60_000;

/** A timeline for practice. It follows the rules of a room, and needs no server. */
export class SoloPlayback implements Playback {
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

  isLive(): boolean {
    return true;
  }

  /** A command that a room would refuse changes nothing. */
  control(command: Control): void {
    if (!isValidControl(command, this.lastSegment())) return;
    this.append((last, atUs) => applyControl(last, atUs, command));
  }

  /** Keeps the position, rate and loop, as a room does for a new revision. */
  reload(chart: string, stopAt: number | null): void {
    this.append((last, atUs) => ({ ...applyRevision(last, atUs, stopAt), chart }));
  }

  private lastSegment(): Segment {
    const { segments } = this.timeline.peek();
    return segments[segments.length - 1];
  }

  private append(makeNext: (last: Segment, atUs: number) => Segment): void {
    const timeline = this.timeline.peek();
    const nowUs = this.clockUs(this.readClockMs());
    const last = this.lastSegment();
    const next = makeNext(last, Math.max(nowUs + SOLO_LEAD_US, last.at_us + 1));
    const inForce = timeline.segments.indexOf(segmentAt(timeline, nowUs));
    const segments = [...timeline.segments.slice(inForce), next];
    this.timeline.value = { ...timeline, sequence: timeline.sequence + 1, segments };
  }
}
