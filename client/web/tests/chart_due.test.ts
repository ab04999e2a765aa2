import { expect, test } from "vitest";
import { isChartDue } from "../src/game/chart_due";
import { OPENING_SEGMENT, type Segment } from "../src/time/timeline";

function isDue(chart: string | null, now: Partial<Segment>, ...later: Partial<Segment>[]): boolean {
  const segments = [now, ...later].map((segment, i) => ({
    ...OPENING_SEGMENT,
    chart: "old",
    at_us: i,
    ...segment,
  }));
  return isChartDue({ epoch: "", sequence: 0, segments }, segments[0], chart);
}

test("only a revision that ends a pause's segment is shown ahead of its instant", () => {
  const revision = { chart: "new", action: "reload" };
  expect(isDue("old", { paused: false })).toBe(true);
  expect(isDue(null, { chart: null })).toBe(true);
  expect(isDue("new", { paused: true }, revision)).toBe(true);
  expect(isDue("new", { paused: false }, revision)).toBe(false);
  expect(isDue("new", { paused: true }, { paused: false, action: "play" }, revision)).toBe(false);
  expect(isDue("new", { paused: true }, { chart: "new", action: "chart" })).toBe(false);
});
