// All times are microseconds. docs/clock.md explains the method.

const MAX_DRIFT = 200e-6;
/** The standard deviation of the drifts that real clocks have. */
const USUAL_DRIFT = 60e-6;
// A drift's weight falls by a factor of e for each "softness" by which its corridor is narrower
// than the widest. The softness is τ in docs/clock.md.
const SOFTNESS_SHARE = 0.05;
const LEAST_SOFTNESS = 10;
/** A drift whose corridor is this many softnesses narrower has next to no weight. */
const NEGLIGIBLE_SOFTNESSES = 12;
const BISECTIONS = 20;
const DRIFT_SAMPLES = 64;

// A lower bound times −1 is an upper bound, so one routine serves both sides.
export const UPPER_SIGN = 1;
export const LOWER_SIGN = -1;

/** The offset (server − local) is at most, or at least, `offset` at the local time `at`. */
export interface Bound {
  at: number;
  offset: number;
}

/** The server's clock as a straight line over the local one. */
export interface ClockFit extends Bound {
  drift: number;
  /** The width of the range of offsets that the probes allow. */
  corridor: number;
}

export const offsetAt = (fit: ClockFit, local: number): number =>
  fit.offset + fit.drift * (local - fit.at);

interface Corner {
  /** From now, so never above 0. */
  time: number;
  height: number;
}

const slope = (a: Corner, b: Corner): number => (b.height - a.height) / (b.time - a.time);

/** The convex hull of one side's bounds. No bound off the hull can be the tightest. */
class Hull {
  private readonly corners: Corner[] = [];

  constructor(
    bounds: readonly Bound[],
    now: number,
    private readonly sign: number,
  ) {
    const { corners } = this;
    for (const bound of bounds) {
      const next = { time: bound.at - now, height: sign * bound.offset };
      for (let n = corners.length; n >= 2; n--) {
        if (slope(corners[n - 2], corners[n - 1]) < slope(corners[n - 1], next)) break;
        corners.pop();
      }
      corners.push(next);
    }
  }

  /** The tightest bound on the offset now, if the drift is `drift`. */
  offset(drift: number): number {
    let tightest = Infinity;
    for (const { time, height } of this.corners) {
      tightest = Math.min(tightest, height - this.sign * drift * time);
    }
    return this.sign * tightest;
  }

  /** The drifts at which another bound becomes the tightest. */
  breakpoints(): number[] {
    return this.corners
      .slice(1)
      .map((corner, i) => this.sign * slope(this.corners[i], corner))
      .filter((drift) => Math.abs(drift) < MAX_DRIFT);
  }
}

/** The mean of the corridor's middle over all drifts, weighted by width and by how usual each is. */
export function fitCorridor(uppers: Bound[], lowers: Bound[], now: number): ClockFit {
  const upper = new Hull(uppers, now, UPPER_SIGN);
  const lower = new Hull(lowers, now, LOWER_SIGN);
  const width = (drift: number): number => upper.offset(drift) - lower.offset(drift);
  const best = [-MAX_DRIFT, MAX_DRIFT, ...upper.breakpoints(), ...lower.breakpoints()].reduce(
    (a, b) => (width(b) > width(a) ? b : a),
  );
  const widest = width(best);
  const softness = Math.max(SOFTNESS_SHARE * widest, LEAST_SOFTNESS);

  // The width is concave, so the drifts that have any weight form one range. This finds its ends.
  const rangeEnd = (outside: number): number => {
    let inside = best;
    for (let i = 0; i < BISECTIONS; i++) {
      const middle = (inside + outside) / 2;
      if (width(middle) > widest - NEGLIGIBLE_SOFTNESSES * softness) inside = middle;
      else outside = middle;
    }
    return outside;
  };
  const low = rangeEnd(-MAX_DRIFT);
  const high = rangeEnd(MAX_DRIFT);

  // Offsets are summed relative to this one, since they are too large to sum precisely.
  const base = upper.offset(best);
  let weightSum = 0;
  let offsetSum = 0;
  let driftSum = 0;
  for (let i = 0; i < DRIFT_SAMPLES; i++) {
    const drift = low + ((high - low) * (i + 0.5)) / DRIFT_SAMPLES;
    const above = upper.offset(drift);
    const below = lower.offset(drift);
    const weight = Math.exp((above - below - widest) / softness - (drift / USUAL_DRIFT) ** 2 / 2);
    weightSum += weight;
    offsetSum += weight * ((above + below) / 2 - base);
    driftSum += weight * drift;
  }
  if (weightSum === 0) return { at: now, offset: base - widest / 2, drift: best, corridor: widest };
  return {
    at: now,
    offset: base + offsetSum / weightSum,
    drift: driftSum / weightSum,
    corridor: widest,
  };
}
