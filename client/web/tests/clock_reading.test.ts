import { expect, test } from "vitest";
import { readClocks } from "../src/audio/clock_reading";

const LATENCY = 0.046_166_666;
/** The audio clock stands at 0 at this local time. */
const STARTED = 3;

type Stamp = (currentTime: number, local: number) => [contextTime: number, stampedAt: number];

/** By how much what is heard trails the rendering, in each reading of two seconds. */
function latenciesOf(stamp: Stamp, outputLatency: number | undefined): Set<string> {
  const latencies = new Set<string>();
  for (let ms = 100; ms < 2100; ms += 25) {
    const [currentTime, local] = [ms / 1000, STARTED + ms / 1000];
    const [contextTime, stampedAt] = stamp(currentTime, local);
    const context = {
      currentTime,
      outputLatency: outputLatency as number,
      baseLatency: 0.003,
      getOutputTimestamp: () => ({ contextTime, performanceTime: 1000 * stampedAt }),
    };
    const { rendered, stamped } = readClocks(context, () => 1000 * local);
    latencies.add((rendered - stamped).toFixed(4));
  }
  return latencies;
}

test("a stamp that allows for the latency counts for more than outputLatency", () => {
  const stamp: Stamp = (currentTime, local) => [currentTime - LATENCY, local - 0.004];
  expect(latenciesOf(stamp, 0.032)).toEqual(new Set(["0.0462"]));
});

test("stamps that leave the latency out, as Firefox's, never count, however they are rounded", () => {
  for (const rounding of [-0.001, 0, 0.001]) {
    const stamp: Stamp = (currentTime, local) => [
      currentTime - LATENCY,
      local - LATENCY + rounding,
    ];
    expect(latenciesOf(stamp, LATENCY)).toEqual(new Set(["0.0462"]));
  }
});

test("stamps that run into the future, as WebKitGTK's, do not count even at first", () => {
  const stamp: Stamp = (currentTime, local) => [currentTime - 0.0027, local + currentTime];
  expect(latenciesOf(stamp, 0)).toEqual(new Set(["0.0030"]));
});

test("with no stamp and no outputLatency, baseLatency is the guess", () => {
  expect(latenciesOf(() => [0, 0], undefined)).toEqual(new Set(["0.0030"]));
});
