import { expect, test } from "vitest";
import { calibratedOffsets, offsetFromTaps, tapError } from "../src/audio/calibration";
import { runsBetween } from "../src/audio/runs";
import { findAttacks, readingAt } from "../src/audio/stretch/time_warp";
import { OPENING_SEGMENT } from "../src/time/timeline";

test("a loop makes a run for each lap, until a pause cuts one short", () => {
  const segments = [
    { ...OPENING_SEGMENT, paused: false, position: 1, rate: 2, loop: { start: 2, end: 4 } },
    { ...OPENING_SEGMENT, at_us: 3e6 },
  ];
  const spans = (fromUs: number) =>
    runsBetween({ epoch: "", sequence: 0, segments }, fromUs, 9e6).map((run) => [
      run.startUs,
      run.endUs,
      run.position,
    ]);
  expect(spans(0)).toEqual([
    [0, 1.5e6, 1],
    [1.5e6, 2.5e6, 2],
    [2.5e6, 3e6, 2],
  ]);
  expect(spans(2.6e6)).toEqual([[2.5e6, 3e6, 2]]);
});

test("attacks are found over a steady tone, and the same in any slice", () => {
  const samples = Float32Array.from({ length: 96_000 }, (_, i) => 0.3 * Math.sin(i / 20));
  for (const frame of [24_000, 25_000, 70_000]) samples[frame] += frame === 25_000 ? 0.3 : 0.7;
  const attacks = findAttacks(samples, 0, 48_000).filter((at) => at > 0.2);
  expect(attacks).toEqual([expect.closeTo(0.5, 2), expect.closeTo(70 / 48, 2)]);
  expect(findAttacks(samples.subarray(50_001), 50_001, 48_000).at(-1)).toBe(attacks[1]);
});

test("the warp passes an attack on time and at full speed, and never goes back", () => {
  expect(readingAt(4, 0.25, [1])).toEqual({ position: 1, speed: 1 });
  for (let time = 3.5; time < 4.5; time += 0.001) {
    const step = readingAt(time + 0.001, 0.25, [1]).position - readingAt(time, 0.25, [1]).position;
    expect(step).toBeGreaterThan(0);
    expect(step).toBeLessThan(0.00101);
  }
});

test.each([
  ["sound", 180, [0, 40], [140, 40], false],
  ["picture", 40, [0, 0], [0, 40], false],
  ["picture", 40, [180, 0], [140, 40], false],
  ["sound", 620, [0, 0], [500, 0], true],
  ["picture", 620, [180, 0], [-320, 500], true],
] as const)(
  "taps to the %s at %i ms take the offsets from %j to %j",
  (cue, measuredMs, before, after, isCapped) => {
    const offsets = { audioMs: before[0], inputMs: before[1] };
    expect(calibratedOffsets(offsets, cue, measuredMs, 500)).toEqual({
      audioMs: after[0],
      inputMs: after[1],
      isCapped,
    });
  },
);

test("taps to the picture leave an offset that a microphone has found, and taps by ear replace it", () => {
  const tuned = { audioMs: 37.2, inputMs: 0, isTuned: true };
  expect(calibratedOffsets(tuned, "picture", 40, 500)).toMatchObject({
    audioMs: 37.2,
    inputMs: 40,
  });
  expect(calibratedOffsets(tuned, "sound", 180, 500)).toMatchObject({ audioMs: 180, inputMs: 0 });
});

test("calibration takes the median, and refuses taps that keep no beat", () => {
  expect([1980, 3420, -20].map(tapError)).toEqual([-20, 420, -20]);
  expect(offsetFromTaps([400, 118, 121, 120, 95, 140, -200])).toBe(120);
  expect(offsetFromTaps([-250, -100, 0, 130, 290, 500])).toBeUndefined();
});
