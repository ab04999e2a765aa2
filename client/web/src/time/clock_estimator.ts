// All times are microseconds.

import {
  type Bound,
  type ClockFit,
  fitCorridor,
  LOWER_SIGN,
  offsetAt,
  UPPER_SIGN,
} from "./corridor";

const WINDOW = 120e6;
/** How fast the error bound grows while no probe comes back. */
const ERROR_GROWTH = 20e-6;
const STEP_MARGIN = 2000;
const REPLIES_TO_BE_READY = 8;
const READY_CORRIDOR = 10_000;

/** One ping and its pong. `sent` and `returned` are local times. */
export interface Probe {
  sent: number;
  received: number;
  answered: number;
  returned: number;
}

/** `stepped`: one of the clocks jumped, and only this probe is kept. */
export type Outcome = "taken" | "ignored" | "stepped";

/** Keeps the tightest bound of each second. */
function keepTightest(bounds: Bound[], bound: Bound, sign: number): void {
  const second = ({ at }: Bound): number => Math.floor(at / 1e6);
  const last = bounds.length - 1;
  if (last < 0 || second(bounds[last]) < second(bound)) {
    bounds.push(bound);
  } else if (second(bounds[last]) === second(bound)) {
    if (sign * bound.offset <= sign * bounds[last].offset) bounds[last] = bound;
  }
  while (bounds[0].at < bound.at - WINDOW) bounds.shift();
}

/** Estimates the server's clock from probes, each of which bounds the offset from both sides. */
export class ClockEstimator {
  fit: ClockFit | undefined;
  private uppers: Bound[] = [];
  private lowers: Bound[] = [];
  private ignoreBefore = -Infinity;
  private replies = 0;

  /** `timerStep` is how coarsely the local clock reads. */
  constructor(private readonly timerStep: number) {}

  add({ sent, received, answered, returned }: Probe): Outcome {
    if (sent < this.ignoreBefore || returned < sent || answered < received) return "ignored";
    const upper = { at: sent, offset: received - sent };
    const lower = { at: returned, offset: answered - returned };
    const stepped = this.hasStepped(upper, lower);
    if (stepped) {
      this.uppers = [];
      this.lowers = [];
      this.replies = 0;
      this.ignoreBefore = sent;
    }
    keepTightest(this.uppers, upper, UPPER_SIGN);
    keepTightest(this.lowers, lower, LOWER_SIGN);
    this.replies++;
    this.fit = fitCorridor(this.uppers, this.lowers, returned);
    return stepped ? "stepped" : "taken";
  }

  /** Grows while no probe comes back. */
  errorBound(local: number): number {
    if (!this.fit) return Infinity;
    const width = Math.max(this.fit.corridor, 0) + this.timerStep;
    return Math.ceil(width / 2 + ERROR_GROWTH * Math.max(local - this.fit.at, 0));
  }

  get isReady(): boolean {
    return this.replies >= REPLIES_TO_BE_READY && !!this.fit && this.fit.corridor <= READY_CORRIDOR;
  }

  private hasStepped(upper: Bound, lower: Bound): boolean {
    const { fit } = this;
    if (!fit) return false;
    const margin = Math.max(fit.corridor, 0) / 2 + STEP_MARGIN;
    return (
      upper.offset < offsetAt(fit, upper.at) - margin ||
      lower.offset > offsetAt(fit, lower.at) + margin
    );
  }
}
