export const STEPS_PER_SECOND = 60;

/** The margin makes n/60 count as step n, however it was rounded. */
const wholeSteps = (steps: number): number => Math.floor(steps + 1e-9);

/** Turns scaled time into whole logic steps. */
export class FixedStepLoop {
  private readonly stepsPerSecond: number;
  private current = 0;
  private share = 0;

  constructor(
    stepSeconds = 1 / STEPS_PER_SECOND,
    private readonly maxStepsPerFrame = 5,
  ) {
    if (!(stepSeconds > 0) || maxStepsPerFrame < 1) {
      throw new RangeError("a fixed step needs a length and a most steps above 0");
    }
    this.stepsPerSecond = 1 / stepSeconds;
  }

  get step(): number {
    return this.current;
  }

  /** Returns how many steps to run now. Time past the frame's most steps is dropped. */
  advance(scaledDt: number): number {
    if (!Number.isFinite(scaledDt) || scaledDt < 0) return 0;
    this.share = Math.min(this.share + scaledDt * this.stepsPerSecond, 1e15);
    const due = wholeSteps(this.share);
    this.share -= due;
    const count = Math.min(due, this.maxStepsPerFrame);
    this.current += count;
    return count;
  }

  /** For a shared timeline: `step` becomes that of `position`. Returns how many steps to run. */
  advanceTo(position: number): number {
    if (!Number.isFinite(position)) return 0;
    const target = wholeSteps(position * this.stepsPerSecond);
    const count = Math.min(Math.max(target - this.current, 0), this.maxStepsPerFrame);
    this.current = target;
    this.share = position * this.stepsPerSecond - target;
    return count;
  }
}
