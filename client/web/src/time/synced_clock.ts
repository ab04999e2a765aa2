// All times are microseconds.

import { clamp } from "../math";
import { ClockEstimator, type Outcome, type Probe } from "./clock_estimator";
import { offsetAt } from "./corridor";

const BURST_PROBES = 40;
const BURST_INTERVAL = 45_000;
const STEADY_INTERVAL = 250_000;
const ROUND_TRIPS_KEPT = 40;
const ROUND_TRIP_PERCENTILE = 90;
const SHORTEST_SLEW = 40_000;
// A correction that is larger than these is made at once, and not slewed.
const JUMP_AHEAD = 50_000;
const JUMP_BACK = 1_000_000;

/** A device's view of the server's clock, with corrections slewed. Make one for each epoch. */
export class SyncedClock {
  private readonly estimator: ClockEstimator;
  /** The shown time minus the new estimate, at the last reply. */
  private lag = 0;
  private roundTrips: number[] = [];
  private burstLeft = BURST_PROBES;

  constructor(timerStep: number) {
    this.estimator = new ClockEstimator(timerStep);
  }

  get isReady(): boolean {
    return this.estimator.isReady;
  }

  /** Call on sending a probe. Returns the wait before the next: short during a burst. */
  nextProbeDelay(): number {
    if (this.burstLeft > 0) this.burstLeft--;
    return this.burstLeft > 0 ? BURST_INTERVAL : STEADY_INTERVAL;
  }

  /** Starts a burst of probes. Call it on waking or rejoining. */
  hurry(): void {
    this.burstLeft = BURST_PROBES;
  }

  add(probe: Probe): Outcome {
    const shown = this.offset(probe.returned);
    const outcome = this.estimator.add(probe);
    const { fit } = this.estimator;
    if (outcome === "ignored" || !fit) return outcome;
    if (outcome === "stepped") this.hurry();
    this.lag = shown === undefined ? 0 : shown - fit.offset;
    if (this.lag < -JUMP_AHEAD || this.lag > JUMP_BACK) this.lag = 0;
    const roundTrip = probe.returned - probe.sent - (probe.answered - probe.received);
    this.roundTrips = [...this.roundTrips, Math.max(roundTrip, 0)].slice(-ROUND_TRIPS_KEPT);
    return outcome;
  }

  /** The server's time, or nothing before the first reply. */
  now(local: number): number | undefined {
    const offset = this.offset(local);
    return offset === undefined ? undefined : local + Math.round(offset);
  }

  /** Bounds the error of now(), with what is still to be slewed. */
  errorBound(local: number): number {
    return this.estimator.errorBound(local) + Math.round(Math.abs(this.unslewed(local)));
  }

  /** The round trip that nine in ten of the recent probes stay under. */
  roundTrip(): number {
    const sorted = [...this.roundTrips].sort((a, b) => a - b);
    return sorted.length === 0
      ? 0
      : sorted[Math.floor((sorted.length * ROUND_TRIP_PERCENTILE) / 100)];
  }

  private offset(local: number): number | undefined {
    const { fit } = this.estimator;
    return fit && offsetAt(fit, local) + this.unslewed(local);
  }

  // The part of the last correction that is still to be made. A slew lasts at least twice its size,
  // which keeps the clock between half and one and a half times its normal speed.
  private unslewed(local: number): number {
    const duration = Math.max(SHORTEST_SLEW, 2 * Math.abs(this.lag));
    const elapsed = local - (this.estimator.fit?.at ?? local);
    return this.lag * clamp(1 - elapsed / duration, 0, 1);
  }
}
