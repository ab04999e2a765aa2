import { clamp } from "../math";

export const STEPS_PER_SECOND = 60;
const MAX_STEPS_PER_FRAME = 5;
/** Makes n/60 count as step n, however it was rounded. */
const ROUNDING_MARGIN = 1e-9;
/** A number still counts exactly up to here. */
const MOST_PENDING_STEPS = 1e15;

const completedSteps = (steps: number): number => Math.floor(steps + ROUNDING_MARGIN);

/** Turns scaled time into whole logic steps. */
export class FixedStepLoop {
  private readonly stepsPerSecond: number;
  private current = 0;
  /** The time not yet run, as a fraction of a step. */
  private pendingSteps = 0;

  constructor(
    stepSeconds = 1 / STEPS_PER_SECOND,
    private readonly maxStepsPerFrame = MAX_STEPS_PER_FRAME,
  ) {
    if (!(stepSeconds > 0) || maxStepsPerFrame < 1) {
      throw new RangeError("stepSeconds and maxStepsPerFrame must be above 0");
    }
    this.stepsPerSecond = 1 / stepSeconds;
  }

  get step(): number {
    return this.current;
  }

  /** Returns how many steps to run now. Time beyond maxStepsPerFrame is dropped. */
  advance(scaledDt: number): number {
    if (!Number.isFinite(scaledDt) || scaledDt < 0) return 0;
    this.pendingSteps = Math.min(
      this.pendingSteps + scaledDt * this.stepsPerSecond,
      MOST_PENDING_STEPS,
    );
    const due = completedSteps(this.pendingSteps);
    this.pendingSteps -= due;
    const count = Math.min(due, this.maxStepsPerFrame);
    this.current += count;
    return count;
  }

  /** For a shared timeline: `step` becomes that of `position`. Returns how many steps to run. */
  advanceTo(position: number): number {
    if (!Number.isFinite(position)) return 0;
    const target = completedSteps(position * this.stepsPerSecond);
    const count = clamp(target - this.current, 0, this.maxStepsPerFrame);
    this.current = target;
    this.pendingSteps = position * this.stepsPerSecond - target;
    return count;
  }
}
