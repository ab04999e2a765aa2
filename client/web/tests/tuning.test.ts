import { describe, expect, test } from "vitest";
import { ArrivalFinder } from "../src/audio/tuning/arrival";
import { measureTurns } from "../src/audio/tuning/measure";
import { DIRECTIONS } from "../src/audio/tuning/sweep";
import type { Turn } from "../src/room/messages";
import { type Path, SimulatedRoom } from "./acoustics";

const SEEDS = Array.from({ length: Number(process.env.CHARTD_SEEDS ?? 12) }, (_, i) => i + 1);
const MOST_ERROR_MS = 0.5;
const finders = DIRECTIONS.map((direction) => new ArrivalFinder(direction));

type Scene = (room: SimulatedRoom) => Path | undefined;

/** For each seed, the error of the arrival in ms, or why there is none. */
function outcomesOf(scene: Scene): (number | string)[] {
  return SEEDS.map((seed) => {
    const room = new SimulatedRoom(1.5, seed);
    const at = room.between(0.25, 1.15);
    const path = scene(room);
    if (path) room.speaker(path)(DIRECTIONS[seed % 2], at);
    const arrival = finders[seed % 2].find(room.samples, 0.7);
    return typeof arrival === "number" ? 1000 * Math.abs(arrival - at) : arrival;
  });
}

const errorsIn = (outcomes: (number | string)[]) =>
  outcomes.filter((outcome) => typeof outcome === "number");

/** Five echoes that are each up to three times as strong as the direct sound. */
const hardWalls = (room: SimulatedRoom): [number, number][] =>
  Array.from({ length: 5 }, () => [room.between(0.001, 0.04), room.between(1, 3)]);

describe("the direct arrival is found", () => {
  test.each<[string, Scene]>([
    ["in noise as loud as the sweep", (room) => (room.hiss(0.025), { gain: 0.1 })],
    ["under talk as loud as the sweep", (room) => (room.talk(0.025), { gain: 0.1 })],
    ["in reverberation of ten times its energy", () => ({ gain: 0.1, reverberation: 10 })],
    ["before louder echoes", (room) => ({ gain: 0.1, echoes: hardWalls(room) })],
    [
      "with an echo off the table",
      (room) => ({ gain: 0.1, echoes: [[room.between(0.0001, 0.001), 0.9]] }),
    ],
    ["from a speaker of 2 to 4 kHz", () => ({ gain: 0.1, band: [2000, 4000] })],
    [
      "with noise, echoes, reverberation and a small speaker together",
      (room) => {
        room.hiss(0.01);
        return { gain: 0.1, echoes: hardWalls(room), reverberation: 10, band: [2000, 4000] };
      },
    ],
  ])("%s", (name, scene) => {
    const outcomes = outcomesOf(scene);
    expect(errorsIn(outcomes)).toEqual(outcomes);
    const worst = Math.max(...errorsIn(outcomes));
    console.log(`${name}: at most ${worst.toFixed(2)} ms off`);
    expect(worst).toBeLessThan(MOST_ERROR_MS);
  });
});

describe("nothing is reported", () => {
  test.each<[string, Scene]>([
    ["in silence", () => undefined],
    ["in noise", (room) => void room.hiss(0.1)],
    ["in talk", (room) => void room.talk(0.3)],
    ["for a clap", (room) => void (room.samples[Math.round(room.between(2e4, 5e4))] = 1)],
    ["for a sweep that drowns", (room) => (room.hiss(0.1), { gain: 0.03 })],
  ])("%s", (_, scene) => expect(errorsIn(outcomesOf(scene))).toEqual([]));

  test("where the direct sound is all but blocked, and an echo is clear", () => {
    const outcomes = outcomesOf((room) => ({
      gain: 0.01,
      echoes: [[room.between(0.003, 0.05), room.between(14, 35)]],
    }));
    expect(new Set(outcomes)).toEqual(new Set(["echo"]));
  });
});

describe("a tuning", () => {
  const MICROPHONE_DELAY = 0.13;
  const OPEN_ROOM: Path = { gain: 0.1, reverberation: 3, band: [1000, 6000] };

  /** As the server plans them. */
  const turnsOf = (members: string[]): Turn[] =>
    [null, ...members, null].map((member, i) => ({
      member,
      rising_us: 700_000 + i * 1e6,
      falling_us: 1e6 + i * 1e6 + (i % 5) * 20_000,
    }));

  interface Setup {
    /** Each phone's delay in ms. A muted one has none. */
    phones: Record<string, number | undefined>;
    paths?: Record<string, Path>;
    /** When a sound of this second is in the recording. */
    recordedAt?: (seconds: number) => number;
    noise?: (room: SimulatedRoom) => void;
    seed?: number;
  }

  function tune({ phones, paths = {}, recordedAt = (at) => at, noise, seed = 1 }: Setup) {
    const turns = turnsOf(Object.keys(phones));
    const room = new SimulatedRoom(turns.length + 1, seed);
    room.hiss(0.001);
    noise?.(room);
    for (const turn of turns) {
      const delayMs = turn.member === null ? 0 : phones[turn.member];
      if (delayMs === undefined) continue;
      const play = room.speaker(paths[turn.member ?? "host"] ?? OPEN_ROOM);
      for (const direction of DIRECTIONS) {
        const due = turn[`${direction}_us`] / 1e6;
        play(direction, recordedAt(due + delayMs / 1000 + MICROPHONE_DELAY));
      }
    }
    const results = measureTurns({ samples: room.samples, startUs: 0 }, turns);
    if (typeof results === "string") return results;
    return Object.fromEntries(
      results.map(({ member, outcome, offset_us: us }) => [
        member,
        us === undefined ? outcome : us / 1000,
      ]),
    );
  }

  /** Within half a millisecond. */
  const about = (ms: number): unknown => expect.closeTo(ms, 0);

  test("gives ten phones their delays against the host, on a microphone that drifts", () => {
    const delays = [0, 37, 180, -60, 12.5, 300, 450, 90, -200, 5];
    const phones = Object.fromEntries(delays.map((ms, i) => [`phone ${i}`, ms]));
    const paths = { "phone 3": { ...OPEN_ROOM, gain: 0.02 }, "phone 8": { gain: 0.8 } };
    const offsets = tune({ phones, paths, recordedAt: (at) => at * (1 + 120e-6) });
    expect(Object.values(offsets)).toEqual(delays.map(about));
  });

  test("says that a muted phone was not heard, and tunes the rest", () => {
    const offsets = tune({ phones: { first: 180, muted: undefined, last: 37 } });
    expect(offsets).toEqual({ first: about(180), muted: "unheard", last: about(37) });
  });

  test("never takes a phone that is too late for the next one", () => {
    const offsets = tune({ phones: { late: 700, muted: undefined } });
    expect(offsets).toEqual({ late: "unheard", muted: "unsteady" });
  });

  test("has no result if the host wears headphones", () => {
    expect(tune({ phones: { phone: 37 }, paths: { host: { gain: 0 } } })).toBe("unheard");
  });

  test("has no result if the recording has lost a piece", () => {
    const recordedAt = (at: number) => (at < 1.6 ? at : at - 128 / 48_000);
    expect(tune({ phones: { phone: 37 }, recordedAt })).toBe("unsteady");
  });

  test("gives the right offset or none, as talk and echoes grow", () => {
    const offsets = SEEDS.flatMap((seed) => {
      const level = 0.002 * 100 ** (seed / SEEDS.length);
      const paths: Record<string, Path> = {
        host: { gain: 1 },
        phone: { ...OPEN_ROOM, gain: 0.03, echoes: [[0.007, 1 + (seed % 4)]] },
      };
      const heard = tune({ phones: { phone: 37 }, paths, noise: (room) => room.talk(level), seed });
      return typeof heard === "string" ? heard : heard.phone;
    });
    const found = errorsIn(offsets);
    expect(found).toEqual(found.map(() => about(37)));
    expect(found.length).toBeGreaterThan(0);
    expect(offsets).toContain("noisy");
  });
});
