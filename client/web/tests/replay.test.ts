import { describe, expect, test } from "vitest";
import { type Replay, ReplaySender } from "../src/game/recorder";
import { performanceOf } from "../src/replay/performance";
import type { Piece } from "../src/replay/piece";
import { decodeSteps, encodeSteps, type Step } from "../src/replay/steps";
import { pointAt } from "../src/replay/strokes";
import { Scene } from "../src/scene/scene";
import { NOTE_KINDS } from "../src/table/table";
import { Session } from "./session";
import { busyChart, seededRandom, SimulatedPlayer } from "./simulated_player";
import { type NoteSketch, tableOf } from "./tables";

/** Each grade that the server got, and each that its replay gives, as "run note grade error". */
function gradesOf(player: SimulatedPlayer): { recorded: string[]; replayed: string[] } {
  player.finish();
  const { results, replays, scene } = player;
  const recorded = results.flatMap(({ run, notes }) =>
    notes.map(({ note, grade, error_ms }) => `${run} ${note} ${grade} ${error_ms}`),
  );
  const replayed = [...new Set(replays.map(({ run }) => run))].flatMap((run) => {
    const pieces = replays
      .filter((replay) => replay.run === run)
      .flatMap((replay) => replay.pieces);
    return performanceOf(pieces, new Scene(scene.table)).judgements.map(
      ({ note, grade, error }) => {
        const ms = error === undefined ? null : Number((error * 1000).toFixed(1));
        return `${run} ${note.index} ${grade} ${ms}`;
      },
    );
  });
  return { recorded, replayed };
}

describe("judging a replay again gives the recorded grades and errors", () => {
  test.each([1, 0.5])("of all four kinds of note, at %f×", (rate) => {
    const random = seededRandom(1);
    const table = busyChart(120, 700, random);
    const player = new SimulatedPlayer(table, random, { seconds: 120, rate });
    player.play(121 / rate);
    const { recorded, replayed } = gradesOf(player);
    expect(recorded).toHaveLength(700);
    expect(replayed).toEqual(recorded);

    const { verdicts } = player.performer.run;
    const gradesByKind = NOTE_KINDS.map((kind) =>
      [...new Set(verdicts.filter(({ note }) => note.kind === kind).map((v) => v.grade))].sort(),
    );
    expect(gradesByKind).toEqual([
      ["bad", "good", "miss", "perfect"],
      ["good", "miss", "perfect"],
      ["miss", "perfect"],
      ["miss", "perfect"],
    ]);
  });

  test.each([1, 2, 3, 4, 5, 6])("through random steering and settings, seed %i", (seed) => {
    const random = seededRandom(seed);
    const pick = <T>(...options: T[]): T => options[Math.floor(random() * options.length)];
    const player = new SimulatedPlayer(busyChart(60, 600, random), random, { seconds: 60 });
    const { playback, performer, scene } = player;
    const changes = [
      () => playback.control({ action: "seek", position: 50 * random() }),
      () => playback.control({ action: "rate", rate: pick(0.25, 0.5, 1, 1.25) }),
      () => {
        const start = performer.run.position;
        playback.control({ action: "loop", start, end: start + 1 + 5 * random() });
      },
      () => playback.control({ action: "loop", start: null, end: null }),
      () => {
        playback.control({ action: "pause" });
        player.play(0.3);
        const preset = pick("standard", "phira", "strict" as const);
        if (random() < 0.5) performer.change(scene, { ...performer.rules, preset });
        playback.control({ action: "play", run_up: pick(0, 1) });
      },
      () => scene.setMirrored(scene.xSign > 0),
      () => scene.stretch(0.3 + random() / 2, 0.3 + random() / 2),
      () => (performer.inputOffset = pick(-0.04, 0, 0.065)),
    ];
    for (let i = 0; i < 40; i++) {
      player.play(0.2 + 2 * random());
      pick(...changes)();
    }
    const { recorded, replayed } = gradesOf(player);
    expect(recorded.length).toBeGreaterThan(100);
    expect(replayed).toEqual(recorded);
  });
});

test("three minutes of 2,400 notes are under 100 KB as they are sent", () => {
  const random = seededRandom(1);
  const table = busyChart(180, 2400, random);
  const player = new SimulatedPlayer(table, random, { seconds: 180, sloppiness: 0.2 });
  player.play(181);
  const { recorded, replayed } = gradesOf(player);
  const sender = { player: "A player with a long name", device: "0".repeat(24) };
  const bodies = player.replays.map((replay) => JSON.stringify({ ...replay, ...sender }));
  const bytes = bodies.join("").length;
  console.log(`${bytes} bytes in ${bodies.length} pieces, for ${player.moves} touch events`);
  expect(replayed).toEqual(recorded);
  expect(player.moves, "two fingers move on average").toBeGreaterThan(2 * 120 * 180);
  expect(bytes).toBeLessThan(100_000);
});

test("steps are written as the format says", () => {
  const steps: Step[] = [
    { kind: "press", tick: 1000, finger: 0, point: { x: 2, y: -3 } },
    { kind: "press", tick: 1001, finger: 4, point: undefined },
    { kind: "swipe", tick: 999, finger: 0, point: { x: -14, y: -3 } },
    { kind: "look", tick: 999, finger: 0, point: undefined },
    { kind: "lift", tick: 1015, finger: 0, point: undefined },
  ];
  const text = ["Bw-BEF", "lBC", "DDfA", "AA", "EgB"].join("");
  expect(encodeSteps(steps)).toBe(text);
  expect(decodeSteps(text)).toEqual(steps);
});

const TAPS = [1, 2, 3, 4, 5].map((time): NoteSketch => ({ kind: "tap", time }));

/** The pieces that a new page would send. */
async function piecesSent(session: Session, isAnswered = true): Promise<Piece[]> {
  const posted: Replay[] = [];
  const sender = new ReplaySender((_chart, replay) => {
    posted.push(replay);
    return isAnswered ? Promise.resolve() : new Promise(() => undefined);
  });
  session.page.flushReplay();
  sender.send("chart", session.page.run);
  sender.send("chart", session.page.run);
  await new Promise((resolve) => setTimeout(resolve));
  return posted.flatMap(({ pieces }) => pieces);
}

async function performanceIn(session: Session, notes: NoteSketch[]) {
  return performanceOf(await piecesSent(session), new Scene(tableOf(notes)));
}

describe("the server", () => {
  test("gets each piece once, and again after a reload only if it had no answer", async () => {
    const session = new Session(TAPS);
    session.tapAt(1, 2);
    const reload = (): void => {
      session.closePage();
      session.openPage();
    };
    const unanswered = await piecesSent(session, false);
    expect(unanswered).toHaveLength(1);
    reload();
    expect(await piecesSent(session)).toEqual(unanswered);
    reload();
    expect(await piecesSent(session)).toEqual([]);
  });

  test("gets nothing that was played in a drop-out, after the room had paused", async () => {
    const session = new Session(TAPS);
    session.tapAt(1, 2);
    session.isOnline = false;
    session.control({ action: "pause" });
    session.tapAt(3.12);
    session.playTo(4.5);
    session.isOnline = true;
    session.wait(0.1);
    session.steer({ action: "play" });
    session.tapAt(3, 4);
    const { judgements, strokes } = await performanceIn(session, TAPS);
    expect(judgements.map(({ grade }) => grade)).toEqual(Array(4).fill("perfect"));
    expect(strokes.map(({ start }) => start)).toEqual([1, 2, 3, 4]);
  });

  test("gets nothing of autoplay, of an untouched phone, or with recording off", async () => {
    const untouched = new Session(TAPS);
    untouched.wait(3);
    const automatic = new Session(TAPS, { mode: "auto" });
    automatic.tapAt(1, 2);
    const unwilling = new Session(TAPS);
    unwilling.page.recordsTouches = false;
    unwilling.tapAt(1, 2);
    for (const session of [untouched, automatic, unwilling]) {
      expect(await piecesSent(session)).toEqual([]);
    }
  });
});

test("a mirrored player's fingers are shown where the chart's own notes are", async () => {
  const notes: NoteSketch[] = [{ kind: "tap", time: 1, x: 400 }];
  const session = new Session(notes);
  session.page.scene.setMirrored(true);
  session.page.scene.stretch(0.5, 0.25);
  session.playTo(1);
  session.press("a", -190);
  const { strokes, judgements } = await performanceIn(session, notes);
  expect(pointAt(strokes[0], 1)).toEqual({ x: 380, y: 0 });
  expect(judgements).toMatchObject([{ grade: "perfect", point: { x: 400 }, aspectRatio: 3 }]);
});

test("each miss is explained", async () => {
  const notes: NoteSketch[] = [
    ...[1, 2, 3, 4, 4.05].map((time): NoteSketch => ({ kind: "tap", time })),
    { kind: "hold", time: 5, endTime: 6 },
    { kind: "flick", time: 7 },
    { kind: "drag", time: 8 },
    { kind: "drag", time: 9 },
  ];
  const session = new Session(notes);
  const touch = (from: number, to: number, x = 0): void => {
    session.playTo(from);
    session.press("a", x);
    session.playTo(to);
    session.lift("a");
  };
  touch(1.25, 1.3);
  touch(2, 2.05, 200);
  touch(4, 4.05);
  touch(5, 5.4);
  touch(6.9, 7.1);
  touch(7.9, 8.1, 300);
  session.playTo(10);
  const { judgements } = await performanceIn(session, notes);
  expect(judgements.map(({ reason }) => reason?.cause)).toEqual([
    ...["outOfTime", "beside", "noTouch", undefined, "otherNote"],
    ...["letGo", "noSwipe", "beside", "noTouch"],
  ]);
  expect(judgements[0].reason).toEqual({ cause: "outOfTime", error: 0.25 });
});
