// The same cases hold the C++: tests/common/time/vectors_test.cpp.

import { describe, expect, test } from "vitest";
import vectors from "../../../tests/vectors/time.json";
import { FixedStepLoop } from "../src/time/fixed_step_loop";
import { GameClock } from "../src/time/game_clock";
import { SyncedClock } from "../src/time/synced_clock";
import { type FrameDelta, TimeService } from "../src/time/time_service";
import { OPENING_SEGMENT, type Timeline, updated } from "../src/time/timeline";

describe("the time service", () => {
  test.each(vectors.time_service)("$name", ({ steps }) => {
    const time = new TimeService();
    const loop = new FixedStepLoop();
    for (const step of steps) {
      if ("scale" in step && step.scale !== undefined) time.setTimeScale(step.scale);
      if ("paused" in step && step.paused !== undefined) time.paused = step.paused;
      let delta: FrameDelta | undefined;
      for (let frame = 0; frame < step.frames; frame++) {
        delta = time.update(step.dt);
        if (delta) loop.advance(delta.scaled);
      }
      expect(delta ? [delta.unscaled, delta.scaled] : null).toEqual(step.delta);
      expect(time.unscaledElapsed).toBeCloseTo(step.elapsed[0], 12);
      expect(time.scaledElapsed).toBeCloseTo(step.elapsed[1], 12);
      expect(loop.step).toBe(step.step);
    }
  });

  test("refuses NaN, which JSON cannot say", () => {
    const time = new TimeService();
    expect(time.update(NaN)).toBeUndefined();
    expect(time.setTimeScale(NaN)).toBe(false);
    expect([time.timeScale, time.unscaledElapsed]).toEqual([1, 0]);
  });
});

describe("the timeline", () => {
  test.each(vectors.timelines)("$name", ({ steps }) => {
    let timeline: Timeline = { epoch: "", sequence: 0, segments: [OPENING_SEGMENT] };
    const clock = new GameClock();
    for (const { now_us: now, message, position, step, steps_due: stepsDue } of steps) {
      if (message) timeline = updated(timeline, message as unknown as Timeline, now);
      const frame = clock.advance(timeline, now, now);
      expect(frame).toMatchObject({ position: expect.closeTo(position, 12), step, stepsDue });
    }
  });
});

describe("the clock", () => {
  test.each(vectors.clocks)("$name", ({ timer_step_us: timerStep, probes }) => {
    const clock = new SyncedClock(timerStep);
    for (const row of probes) {
      const [sent, received, answered, returned, outcome, delay, ...rest] = row as number[];
      const [local, truth, estimate, bound, roundTrip, isReady] = rest;
      expect(clock.nextProbeDelay()).toBe(delay);
      expect(clock.add({ sent, received, answered, returned })).toBe(outcome);
      const now = clock.now(local) ?? NaN;
      expect(Math.abs(now - truth)).toBeLessThanOrEqual(clock.errorBound(local) + timerStep);
      expect(Math.abs(now - estimate)).toBeLessThanOrEqual(1);
      expect(Math.abs(clock.errorBound(local) - bound)).toBeLessThanOrEqual(1);
      expect([clock.roundTrip(), clock.isReady]).toEqual([roundTrip, isReady]);
    }
  });
});
