import type { Column } from "./column";
import { type Move, PiecewiseCubic, Track } from "./curves";

// The bits of a move's kind. The bits above them number its shape, with 0 for a straight line.
/** It starts from another value than the last move left. */
const JUMPS = 1;
/** It has a length and an end value. */
const TRAVELS = 2;
/** It starts at another time than the last move ended. */
const WAITS = 4;
const SHAPE_SHIFT = 3;

// A time is written as a code: a step that is new, an absolute time, or an earlier step's number.
const NEW_STEP = 0;
const ABSOLUTE_TIME = 1;
const FIRST_KNOWN_STEP = 2;

const NANOSECONDS = 1e9;
/** Beyond this many seconds, a number has no nanoseconds to round. */
const LARGEST_ROUNDED_TIME = 1e6;

/** Rounds away the error of summed steps, so that an event at 10 s has begun at exactly 10 s. */
export function roundedTime(time: number): number {
  return Math.abs(time) < LARGEST_ROUNDED_TIME
    ? Math.round(time * NANOSECONDS) / NANOSECONDS
    : time;
}

/** Appends one piece's coefficients, and returns its value after `width`. */
function readPiece(column: Column, into: number[], width: number, reached: number): number {
  let end = reached + column.number();
  into.push(end);
  for (let order = 1, power = width; order < 4; order++, power *= width) {
    const coefficient = column.number();
    into.push(coefficient);
    end += power * coefficient;
  }
  return end;
}

function readShape(widths: Column, pieces: Column): PiecewiseCubic {
  const coefficients: number[] = [];
  let end = 0;
  let reached = 0;
  const starts = widths.list(() => {
    const start = end;
    const width = widths.number();
    reached = readPiece(pieces, coefficients, width, reached);
    end += width;
    return start;
  });
  return new PiecewiseCubic(starts, coefficients);
}

/** Reads what common/derive/player/curve_writer.hpp writes, in the same order. */
export class CurveReader {
  private readonly shapes: PiecewiseCubic[];
  private readonly steps: number[] = [];
  private readonly timeValues: Column;
  private readonly counts: Column;
  private readonly kinds: Column;
  private readonly times: Column;
  private readonly values: Column;
  private readonly coefficients: Column;

  constructor(table: Column) {
    const widths = table.column();
    const pieces = table.column();
    this.shapes = widths.list(() => readShape(widths, pieces));
    this.timeValues = table.column();
    this.counts = table.column();
    this.kinds = table.column();
    this.times = table.column();
    this.values = table.column();
    this.coefficients = table.column();
  }

  time(column: Column, from: number): number {
    const code = column.integer();
    if (code === ABSOLUTE_TIME) return this.timeValues.number();
    if (code !== NEW_STEP) return from + this.steps[code - FIRST_KNOWN_STEP];
    const step = this.timeValues.number();
    this.steps.push(step);
    return from + step;
  }

  track(): Track {
    const before = this.values.number();
    let held = before;
    let clock = 0;
    const moves = this.counts.list((): Move => {
      const kind = this.kinds.integer();
      if (kind & WAITS) clock = this.time(this.times, clock);
      if (kind & JUMPS) held = this.values.number();
      const start = roundedTime(clock);
      const from = held;
      if (kind & TRAVELS) {
        clock = this.time(this.times, clock);
        held = this.values.number();
      }
      const shape = kind >> SHAPE_SHIFT;
      return {
        start,
        end: roundedTime(clock),
        from,
        to: held,
        shape: shape > 0 ? this.shapes[shape - 1] : undefined,
      };
    });
    return new Track(before, moves);
  }

  cubics(): PiecewiseCubic {
    const count = this.counts.integer();
    const starts = [this.time(this.times, 0)];
    const coefficients: number[] = [];
    let reached = 0;
    for (let i = 1; i < count; i++) {
      starts.push(this.time(this.times, starts[i - 1]));
      const width = Math.max(starts[i] - starts[i - 1], 0);
      reached = readPiece(this.coefficients, coefficients, width, reached);
    }
    readPiece(this.coefficients, coefficients, 0, reached);
    return new PiecewiseCubic(starts, coefficients);
  }
}
