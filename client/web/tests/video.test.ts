import { describe, expect, test } from "vitest";
import { OPENING_SEGMENT, type Segment } from "../src/time/timeline";
import { cuesAt } from "../src/video/cues";
import { Delays, Steering } from "../src/video/steering";

const FRAME_SECONDS = 1 / 60;

describe("the cues", () => {
  const cuesOf = (atUs: number, ...changes: Partial<Segment>[]) => {
    const segments = changes.map((change) => ({ ...OPENING_SEGMENT, paused: false, ...change }));
    return cuesAt({ epoch: "", sequence: 0, segments }, atUs);
  };

  test("stand still in a pause and at the music's end", () => {
    expect(cuesOf(1e6, { paused: true, position: 3 }).now).toEqual({ position: 3, rate: 0 });
    expect(cuesOf(9e6, { stop_at: 5 })).toEqual({ now: { position: 5, rate: 0 }, next: undefined });
  });

  test("tell of the loop's turn or the next command, whichever is first", () => {
    const looping = { rate: 0.5, loop: { start: 1, end: 2 } };
    const turn = { position: 1, rate: 0.5, inSeconds: 3 };
    expect(cuesOf(1e6, looping, { at_us: 5e6, position: 9 }).next).toEqual(turn);
    const command = { position: 9, rate: 1, inSeconds: 1 };
    expect(cuesOf(1e6, looping, { at_us: 2e6, position: 9 }).next).toEqual(command);
  });
});

describe("steering", () => {
  interface Device {
    rate: number;
    seekSeconds: number;
    /** How late it starts, and takes a new rate. */
    delaySeconds: number;
  }

  /** Ten seconds of a video that is 20 s behind at first, and whose clock is 0.3% fast. */
  function play({ rate, seekSeconds, delaySeconds }: Device) {
    const delays = new Delays();
    const steering = new Steering(delays);
    const found = { seeks: 0, rateChanges: 0, lastFarOffAt: 0 };
    let orders: { rate: number; from: number }[] = [];
    let [currentTime, busyUntil] = [0, 0];
    for (let now = 0; now < 10; now += FRAME_SECONDS) {
      const position = 20 + rate * now;
      const ownRate = orders.filter(({ from }) => from < now).at(-1)?.rate ?? 0;
      currentTime += ownRate * 1.003 * FRAME_SECONDS;
      if (now < busyUntil || Math.abs(currentTime - position) > 0.03) found.lastFarOffAt = now;
      if (now < busyUntil) continue;
      if (found.seeks > 0) delays.noteSeek(seekSeconds);
      const order = steering.order({ position, rate }, { currentTime, duration: 100 }, now);
      if (order.rate !== (orders.at(-1)?.rate ?? 0)) found.rateChanges++;
      orders = order.rate > 0 ? [...orders, { rate: order.rate, from: now + delaySeconds }] : [];
      if (order.seekTo === undefined) continue;
      [currentTime, busyUntil] = [order.seekTo, now + seekSeconds];
      found.seeks++;
    }
    return found;
  }

  test.each([0.25, 0.5, 1, 1.25])("gets in step at %s× with one seek, and then rests", (rate) => {
    const { seeks, rateChanges, lastFarOffAt } = play({ rate, seekSeconds: 0.1, delaySeconds: 0 });
    expect(seeks).toBe(1);
    expect(lastFarOffAt).toBeLessThan(0.2);
    expect(rateChanges).toBeLessThan(10);
  });

  test("does not swing on a device that answers late", () => {
    const { rateChanges, lastFarOffAt } = play({ rate: 1, seekSeconds: 0.1, delaySeconds: 0.25 });
    expect(lastFarOffAt).toBeLessThan(1.3);
    expect(rateChanges).toBeLessThan(10);
  });

  test("learns to aim further ahead where seeks are slow", () => {
    const { seeks, lastFarOffAt } = play({ rate: 1, seekSeconds: 1, delaySeconds: 0.03 });
    expect(seeks).toBe(2);
    expect(lastFarOffAt).toBeLessThan(2.6);
  });

  test("seeks only once to a place that the browser rounds", () => {
    const steering = new Steering(new Delays());
    const seekFrom = (currentTime: number) =>
      steering.order({ position: 2.02, rate: 0 }, { currentTime, duration: 9 }, 0).seekTo;
    expect(seekFrom(0)).toBeCloseTo(2.02);
    expect(seekFrom(2)).toBeUndefined();
  });

  test("waits at the start before its time, and never plays again from its end", () => {
    const orderAt = (position: number, currentTime: number) =>
      new Steering(new Delays()).order({ position, rate: 1 }, { currentTime, duration: 9 }, 0);
    expect(orderAt(-3, 4)).toEqual({ rate: 0, seekTo: 0 });
    expect(orderAt(-3, 0)).toEqual({ rate: 0 });
    expect(orderAt(8.99, 9)).toEqual({ rate: 0 });
  });
});
