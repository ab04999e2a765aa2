import type { Segment, Timeline } from "../time/timeline";

/**
 * Whether to show `chart` during `segment`. A revision is announced ahead so that all who play take
 * it at one instant. In a pause nobody plays, so it need not wait.
 */
export function isChartDue(
  { segments }: Timeline,
  segment: Segment,
  chart: string | null,
): boolean {
  if (segment.chart === chart) return true;
  const next = segments.find(({ at_us }) => at_us > segment.at_us);
  return segment.paused && next?.action === "reload" && next.chart === chart;
}
