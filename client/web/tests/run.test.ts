import { describe, expect, test } from "vitest";
import { Recorder, type Results } from "../src/game/recorder";
import { loadGame, type PackedGame, saveGame } from "../src/game/saved_game";
import { storedInMemory } from "./memory_storage";
import { Session, type SessionSetup } from "./session";
import type { NoteSketch } from "./tables";

const tapsAt = (...times: number[]): NoteSketch[] => times.map((time) => ({ kind: "tap", time }));
const TEN_TAPS = tapsAt(1, 2, 3, 4, 5, 6, 7, 8, 9, 10);

/** Three Perfects of ten notes, with the song running at 3.4. */
function begun(setup: SessionSetup = {}): Session {
  const session = new Session(TEN_TAPS, { seconds: 11, ...setup });
  session.tapAt(1, 2, 3);
  session.playTo(3.4);
  return session;
}

function resumeAndFinish(session: Session): void {
  session.steer({ action: "play", run_up: 3 });
  session.tapAt(4, 5, 6, 7, 8, 9, 10);
  session.playTo(11.1);
}

describe("a run goes on", () => {
  test("after a drop-out in which the room paused, without what was played meanwhile", () => {
    const session = begun();
    session.isOnline = false;
    session.control({ action: "pause" });
    session.tapAt(4.12);
    session.playTo(5.4);
    expect(session.tally.counts).toEqual({ perfect: 3, good: 1, bad: 0, miss: 1 });
    session.isOnline = true;
    session.wait(0.1);
    expect(session.tally).toMatchObject({ judged: 3, score: 300_000, combo: 3 });
    resumeAndFinish(session);
    expect(session.page.result?.score).toBe(1_000_000);
  });

  test("after a crash, from the place that the room had saved", () => {
    const session = begun();
    session.restartServer(1);
    session.wait(0.1);
    expect(session.tally).toMatchObject({ judged: 2, score: 200_000 });
  });

  test("after a reload, as the same run, and before its player is ready", () => {
    const session = begun();
    const { runId } = session.page;
    session.steer({ action: "pause" });
    session.change({ mode: "idle" });
    session.closePage();
    session.openPage();
    session.wait(1);
    expect([session.page.runId, session.tally.score]).toEqual([runId, 300_000]);
    session.change({ mode: "play" });
    resumeAndFinish(session);
    expect(session.page.result?.standing).toBe("allPerfect");
  });

  test("when a phone that was cut off has played to the end, and the room has not", () => {
    const session = begun();
    session.isOnline = false;
    session.control({ action: "pause" });
    session.playTo(11.1);
    expect(session.page.result).toBeDefined();
    session.isOnline = true;
    session.wait(0.1);
    expect([session.page.result, session.tally.score]).toEqual([undefined, 300_000]);
  });

  test("when a phone that was cut off has gone round a loop, and the room has not", () => {
    const session = begun();
    session.steer({ action: "loop", start: 0.5, end: 4 });
    session.isOnline = false;
    session.control({ action: "pause" });
    session.wait(1);
    expect(session.tally.score).toBe(0);
    session.isOnline = true;
    session.wait(0.1);
    expect(session.tally.score).toBe(300_000);
  });

  test("under another judging and autoplay, and its result says so", () => {
    const session = begun();
    session.steer({ action: "pause" });
    session.change({ preset: "strict", mirrored: true });
    expect(session.tally.score).toBe(300_000);
    session.steer({ action: "play" });
    session.tapAt(4.06);
    session.change({ mode: "auto" });
    session.playTo(11.1);
    expect(session.page.result).toMatchObject({
      counts: { perfect: 9, good: 1 },
      presets: ["standard", "strict"],
      autoplay: "some",
      mirrored: "some",
    });
  });

  test("on a new revision, with the notes that have not changed", () => {
    const session = begun();
    session.steer({ action: "pause" });
    session.change({}, [...tapsAt(0.5, 1.0004, 2.5), ...TEN_TAPS.slice(2)].reverse());
    session.wait(0.1);
    expect(session.tally).toMatchObject({ judged: 2, notes: 11 });
    resumeAndFinish(session);
    expect(session.page.result).toMatchObject({ notesPlayed: 9, accuracy: 1, revisions: [1, 2] });
  });
});

describe("a run is over", () => {
  test("once someone has gone back on purpose, even if this phone saw only the resume", () => {
    const session = begun();
    session.isOnline = false;
    session.steer({ action: "pause" });
    session.steer({ action: "seek", position: 2.5 });
    session.steer({ action: "play" });
    session.isOnline = true;
    session.wait(0.1);
    expect(session.tally.judged).toBe(0);
  });

  test("if the song was played again while its page was closed", () => {
    const session = begun();
    session.playTo(11.1);
    session.closePage();
    session.control({ action: "start" });
    session.wait(20);
    session.openPage();
    session.wait(0.1);
    expect([session.page.result, session.tally.judged]).toEqual([undefined, 0]);
  });

  test("for another chart, another day or another layout of the storage", () => {
    const slot = storedInMemory<PackedGame>();
    const { run } = begun().page;
    const ranking = { run: run.id, players: [] };
    saveGame(slot, {
      savedAt: 0,
      series: "a",
      rate: 1,
      loop: null,
      run,
      result: undefined,
      ranking,
    });
    expect(loadGame(slot, "a", 1000)?.run.verdicts).toHaveLength(3);
    expect(loadGame(slot, "b", 1000)).toBeUndefined();
    expect(loadGame(slot, "a", 13 * 3600_000)).toBeUndefined();
    slot.write({ series: "a", savedAt: 0 } as PackedGame);
    expect(loadGame(slot, "a", 1000)).toBeUndefined();
  });
});

describe("a result", () => {
  test("has the accuracy and rank of the notes that were played", () => {
    const session = new Session(TEN_TAPS, { seconds: 11 });
    session.steer({ action: "seek", position: 5.5 });
    session.tapAt(6, 7, 8, 9, 10);
    session.playTo(11.1);
    expect(session.page.result).toMatchObject({
      accuracy: 1,
      rank: "φ",
      score: 500_000,
      notesPlayed: 5,
      standing: "broken",
    });
  });

  test("has the rates that were played, whatever the rate is at the end", () => {
    const session = new Session(tapsAt(1, 2), { seconds: 4, rate: 0.5 });
    session.tapAt(1, 2);
    session.steer({ action: "rate", rate: 1 });
    session.playTo(4.1);
    expect(session.page.result).toMatchObject({ standing: "allPerfect", rates: [0.5] });
  });

  test("stays as it was made, until the song plays again", () => {
    const session = begun();
    session.steer({ action: "seek", position: 8.5 });
    session.playTo(11.1);
    const made = structuredClone(session.page.result);
    expect(made).toMatchObject({ score: 300_000, autoplay: "none" });
    session.steer({ action: "rate", rate: 0.5 });
    session.change({ mode: "auto" });
    session.wait(0.1);
    expect(session.tally.score).toBe(300_000);
    session.change({ mode: "play" }, tapsAt(1));
    session.closePage();
    session.openPage();
    session.wait(0.1);
    session.steer({ action: "seek", position: 2 });
    session.wait(5);
    expect(session.page.result).toEqual(made);
    session.steer({ action: "play", run_up: 1 });
    expect([session.page.result, session.tally.judged]).toEqual([undefined, 0]);
  });
});

describe("a hold that outlasts the music", () => {
  const notes: NoteSketch[] = [...tapsAt(1, 2), { kind: "hold", time: 3, endTime: 9 }];

  test("is scored on autoplay", () => {
    const session = new Session(notes, { seconds: 5, mode: "auto" });
    session.wait(6);
    expect(session.page.result).toMatchObject({ score: 1_000_000, autoplay: "all" });
  });

  test.each([
    [4.8, "perfect"],
    [4.6, "miss"],
  ])("ends with the music: let go at %s, it is a %s", (position, grade) => {
    const session = new Session(notes, { seconds: 5 });
    session.playTo(3);
    session.press("a");
    session.playTo(position);
    session.lift("a");
    session.wait(1);
    expect(session.page.run.verdicts.at(2)?.grade).toBe(grade);
  });
});

describe("the charter's heat map", () => {
  /** The notes that a new page would send, as "index grade". */
  async function sentOf(session: Session, isAnswered = true): Promise<string[]> {
    const posted: Results[] = [];
    const recorder = new Recorder((_chart, results) => {
      posted.push(results);
      return isAnswered ? Promise.resolve() : new Promise(() => undefined);
    });
    recorder.send("chart", session.page.run);
    recorder.send("chart", session.page.run);
    await Promise.resolve();
    return posted.flatMap(({ notes }) => notes.map(({ note, grade }) => `${note} ${grade}`));
  }

  test("gets each grade once, and again after a reload only if it had no answer", async () => {
    const session = begun();
    const reload = (): void => {
      session.closePage();
      session.openPage();
    };
    expect(await sentOf(session, false)).toHaveLength(3);
    reload();
    expect(await sentOf(session)).toEqual(["0 perfect", "1 perfect", "2 perfect"]);
    reload();
    expect(await sentOf(session)).toEqual([]);
  });

  test("gets nothing of autoplay, or of a phone that nobody touched", async () => {
    const untouched = new Session(TEN_TAPS);
    untouched.wait(5);
    expect(await sentOf(untouched)).toEqual([]);
    const session = begun();
    session.change({ mode: "auto" });
    session.wait(5);
    expect(await sentOf(session)).toHaveLength(3);
  });

  test.each([
    [["a", "b"], 1, ["2 miss"]],
    [["a"], 0, ["0 miss", "1 miss", "2 miss"]],
  ])("with the touches %s cancelled at once", async (cancelled, gestures, sent) => {
    const session = new Session([{ kind: "hold", time: 1, endTime: 3 }, ...tapsAt(2.5, 6)]);
    session.playTo(1);
    session.press("a");
    session.press("b", 600);
    session.playTo(2);
    for (const id of cancelled) session.cancel(id);
    session.playTo(7);
    expect([session.gestures, await sentOf(session)]).toEqual([gestures, sent]);
    expect(session.tally.counts.miss).toBe(3);
  });
});
