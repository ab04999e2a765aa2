export const clamp = (value: number, low: number, high: number): number =>
  Math.min(Math.max(value, low), high);

/** The middle value. Of an even number of values, it is the higher of the two in the middle. */
export const median = (values: readonly number[]): number =>
  [...values].sort((a, b) => a - b)[Math.floor(values.length / 2)];

export const mean = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;
