/** Of all of a chart's textures together: 96 MB, which is held twice, in memory and by WebGL. */
export const BUDGET_PIXELS = 24e6;

/**
 * The most pixels that one texture may have, so that textures of these sizes fit in `budget`
 * together. Only the largest have to shrink. Infinity if all fit as they are.
 */
export function pixelLimit(sizes: number[], budget = BUDGET_PIXELS): number {
  const smallestFirst = [...sizes].sort((a, b) => a - b);
  let left = budget;
  for (const [i, size] of smallestFirst.entries()) {
    const equalShare = left / (smallestFirst.length - i);
    if (size > equalShare) return equalShare;
    left -= size;
  }
  return Infinity;
}
