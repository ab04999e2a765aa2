// All times are microseconds. docs/clock.md explains the method.

const MAX_DRIFT = 200e-6;
const USUAL_DRIFT = 60e-6;
const DRIFT_SAMPLES = 64;

/** The offset (server − local) is at most, or at least, `offset` at the local time `at`. */
export interface Bound {
  at: number;
  offset: number;
}

/** The server's clock as a straight line over the local one. */
export interface ClockFit extends Bound {
  drift: number;
  /** The width of the room that the probes leave for the offset. */
  corridor: number;
}

export const offsetAt = (fit: ClockFit, local: number): number =>
  fit.offset + fit.drift * (local - fit.at);

interface Corner {
  age: number;
  height: number;
}

const slope = (a: Corner, b: Corner): number => (b.height - a.height) / (b.age - a.age);

/** One side of the corridor: the convex hull of its bounds. `sign` is −1 for the lower side. */
class Wall {
  private readonly corners: Corner[] = [];

  constructor(
    bounds: readonly Bound[],
    now: number,
    private readonly sign: number,
  ) {
    const { corners } = this;
    for (const bound of bounds) {
      const next = { age: bound.at - now, height: sign * bound.offset };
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
    for (const { age, height } of this.corners) {
      tightest = Math.min(tightest, height - this.sign * drift * age);
    }
    return this.sign * tightest;
  }

  /** The drifts at which the tightest bound changes. */
  bends(): number[] {
    return this.corners
      .slice(1)
      .map((corner, i) => this.sign * slope(this.corners[i], corner))
      .filter((drift) => Math.abs(drift) < MAX_DRIFT);
  }
}

/** The mean of the corridor's middle over all drifts, weighed by width and by how usual each is. */
export function fitCorridor(uppers: Bound[], lowers: Bound[], now: number): ClockFit {
  const upper = new Wall(uppers, now, 1);
  const lower = new Wall(lowers, now, -1);
  const width = (drift: number): number => upper.offset(drift) - lower.offset(drift);
  const best = [-MAX_DRIFT, MAX_DRIFT, ...upper.bends(), ...lower.bends()].reduce((a, b) =>
    width(b) > width(a) ? b : a,
  );
  const widest = width(best);
  const softness = Math.max(0.05 * widest, 10);

  // The width is concave, so the drifts that have any weight form one range.
  const edge = (outside: number): number => {
    let inside = best;
    for (let i = 0; i < 20; i++) {
      const middle = (inside + outside) / 2;
      if (width(middle) > widest - 12 * softness) inside = middle;
      else outside = middle;
    }
    return outside;
  };
  const low = edge(-MAX_DRIFT);
  const high = edge(MAX_DRIFT);

  const base = upper.offset(best);
  let total = 0;
  let offset = 0;
  let meanDrift = 0;
  for (let i = 0; i < DRIFT_SAMPLES; i++) {
    const drift = low + ((high - low) * (i + 0.5)) / DRIFT_SAMPLES;
    const above = upper.offset(drift);
    const below = lower.offset(drift);
    const weight = Math.exp((above - below - widest) / softness - (drift / USUAL_DRIFT) ** 2 / 2);
    total += weight;
    offset += weight * ((above + below) / 2 - base);
    meanDrift += weight * drift;
  }
  if (total === 0) return { at: now, offset: base - widest / 2, drift: best, corridor: widest };
  return { at: now, offset: base + offset / total, drift: meanDrift / total, corridor: widest };
}
