import { describe, expect, test } from "vitest";
import { OPENING_SEGMENT, type Segment } from "../src/time/timeline";
import { cuesAt } from "../src/video/cues";
import { Steering } from "../src/video/steering";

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
    /** A factor on the speed of the video's clock. */
    drift: number;
  }

  /** Ten seconds of a video that is 20 s behind at first. */
  function play({ rate, seekSeconds, drift }: Device) {
    const steering = new Steering();
    const found = { seeks: 0, rateChanges: 0, lastFarOffAt: 0 };
    let [shown, ownRate, busyUntil] = [0, 0, 0];
    for (let now = 0; now < 10; now += FRAME_SECONDS) {
      const position = 20 + rate * now;
      shown += ownRate * drift * FRAME_SECONDS;
      if (now < busyUntil || Math.abs(shown - position) > 0.03) found.lastFarOffAt = now;
      if (now < busyUntil) continue;
      if (found.seeks > 0) steering.noteSeek(seekSeconds);
      const order = steering.order({ position, rate }, shown, 100);
      if (order.rate !== ownRate) found.rateChanges++;
      ownRate = order.rate;
      if (order.seekTo === undefined) continue;
      [shown, busyUntil] = [order.seekTo, now + seekSeconds];
      found.seeks++;
    }
    return found;
  }

  test.each([0.25, 0.5, 1, 1.25])("gets in step at %s× with one seek, and then rests", (rate) => {
    const { seeks, rateChanges, lastFarOffAt } = play({ rate, seekSeconds: 0.15, drift: 1.003 });
    expect(seeks).toBe(1);
    expect(lastFarOffAt).toBeLessThan(0.35);
    expect(rateChanges).toBeLessThan(12);
  });

  test("learns to aim further ahead where seeks are slow", () => {
    const { seeks, lastFarOffAt } = play({ rate: 1, seekSeconds: 1, drift: 1 });
    expect(seeks).toBe(2);
    expect(lastFarOffAt).toBeLessThan(2.6);
  });

  test("waits at the start before its time, and never plays again from its end", () => {
    expect(new Steering().order({ position: -3, rate: 1 }, 4, 9)).toEqual({ rate: 0, seekTo: 0 });
    expect(new Steering().order({ position: -3, rate: 1 }, 0, 9)).toEqual({ rate: 0 });
    expect(new Steering().order({ position: 8.99, rate: 1 }, 9, 9)).toEqual({ rate: 0 });
  });
});
