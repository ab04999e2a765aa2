/** The generator known as minstd. Its numbers are from 0 to 1. */
export function randomNumbers(seed: number): () => number {
  let state = seed * 1_000_003;
  return () => (state = (state * 48_271) % 0x7fffffff) / 0x7fffffff;
}
