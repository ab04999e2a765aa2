/** No easing leaves the range of its two ends by more than this share of it. */
const LARGEST_OVERSHOOT = 0.4;

/** The last index whose value is at most `x`, or −1. `sorted` ascends. */
export function lastAtMost(sorted: ArrayLike<number>, x: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] <= x) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** Piece i holds from starts[i], and the first also before that. Each has four coefficients. */
export class PiecewiseCubic {
  constructor(
    private readonly starts: ArrayLike<number>,
    private readonly coefficients: ArrayLike<number>,
  ) {}

  at(x: number): number {
    const piece = Math.max(0, lastAtMost(this.starts, x));
    const d = x - this.starts[piece];
    const c = this.coefficients;
    const i = 4 * piece;
    return c[i] + d * (c[i + 1] + d * (c[i + 2] + d * c[i + 3]));
  }
}

/** A change from `from` to `to`. The value then stays at `to` until the next move starts. */
export interface Move {
  start: number;
  end: number;
  from: number;
  to: number;
  /** From (0, 0) to (1, 1). A straight line has none. */
  shape: PiecewiseCubic | undefined;
}

/** A value over time, or for a note's controls, over distance. */
export class Track {
  private readonly starts: number[];

  constructor(
    private readonly before: number,
    private readonly moves: readonly Move[] = [],
  ) {
    this.starts = moves.map((move) => move.start);
  }

  at(x: number): number {
    const index = lastAtMost(this.starts, x);
    if (index < 0) return this.before;
    const { start, end, from, to, shape } = this.moves[index];
    if (x >= end) return to;
    const share = (x - start) / (end - start);
    return from + (to - from) * (shape ? shape.at(share) : share);
  }

  /** A value that the track stays above, allowing for shapes that overshoot. */
  lowerBound(): number {
    let lowest = this.before;
    for (const { from, to, shape } of this.moves) {
      lowest = Math.min(
        lowest,
        Math.min(from, to) - (shape ? LARGEST_OVERSHOOT * Math.abs(to - from) : 0),
      );
    }
    return lowest;
  }
}

export function sumAt(layers: readonly Track[], time: number): number {
  let sum = 0;
  for (const layer of layers) sum += layer.at(time);
  return sum;
}
