import type { Playtest } from "../../../api/playtest";
import { median } from "../../../math";

export interface PlotPoint {
  position: number;
  errorMs: number;
}

const FEWEST_HITS = 5;

/**
 * The median error in each stretch of the song that has enough hits. Stretches that touch form one
 * list, so that a line through them never crosses a part that nobody played.
 */
export function localMedians(hits: Playtest["hits"], stretchSeconds: number): PlotPoint[][] {
  const stretches = new Map<number, number[]>();
  hits.position.forEach((position, i) => {
    const index = Math.floor(position / stretchSeconds);
    const errors = stretches.get(index) ?? [];
    errors.push(hits.error_ms[i]);
    stretches.set(index, errors);
  });
  const lines: PlotPoint[][] = [];
  let lastIndex = -Infinity;
  for (const [index, errors] of stretches) {
    if (errors.length < FEWEST_HITS) continue;
    if (index !== lastIndex + 1) lines.push([]);
    lines.at(-1)?.push({ position: (index + 0.5) * stretchSeconds, errorMs: median(errors) });
    lastIndex = index;
  }
  return lines;
}
