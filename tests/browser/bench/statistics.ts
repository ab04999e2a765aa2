export const mean = (values: number[]) => values.reduce((a, b) => a + b, 0) / values.length;
export const median = (values: number[]) => [...values].sort((a, b) => a - b)[values.length >> 1];
