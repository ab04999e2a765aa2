export const median = (values: number[]) => [...values].sort((a, b) => a - b)[values.length >> 1];

/** The least value that `percent` of them do not exceed. */
export const percentile = (values: number[], percent: number) =>
  [...values].sort((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1];
