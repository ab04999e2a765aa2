import { FixedStepLoop } from "./fixed_step_loop";
import { type FrameDelta, TimeService } from "./time_service";
import { positionIn, type Segment, segmentAt, type Timeline } from "./timeline";

/** What a game needs to run one frame. */
export interface Frame {
  delta: FrameDelta;
  /** Seconds of the music. */
  position: number;
  step: number;
  /** How many logic steps to run, ending with `step`. */
  stepsDue: number;
  segment: Segment;
  /** The timeline's, which changes when the server restarts. */
  epoch: string;
}

/** Drives a time service and a fixed step from a shared timeline, so that nothing drifts. */
export class GameClock {
  readonly time = new TimeService();
  private readonly steps = new FixedStepLoop();
  private lastLocalUs: number | undefined;

  /** `localUs` and `serverUs` are one instant, on the two clocks. */
  advance(timeline: Timeline, localUs: number, serverUs: number): Frame {
    const segment = segmentAt(timeline, serverUs);
    const position = positionIn(segment, serverUs);
    const realDt = Math.max(0, localUs - (this.lastLocalUs ?? localUs)) / 1e6;
    this.lastLocalUs = localUs;
    this.time.setTimeScale(segment.rate);
    this.time.paused = segment.paused;
    const delta = this.time.follow(realDt, position) ?? { unscaled: 0, scaled: 0 };
    const stepsDue = this.steps.advanceTo(position);
    return { delta, position, step: this.steps.step, stepsDue, segment, epoch: timeline.epoch };
  }
}
