import { describe, expect, test } from "vitest";
import { type Mode, Performer } from "../src/game/performer";
import { Fingers } from "../src/judge/fingers";
import type { Verdict } from "../src/judge/judge";
import type { Preset } from "../src/judge/rules";
import { rankOf } from "../src/judge/tally";
import { SoloPlayback } from "../src/room/solo_playback";
import { Scene } from "../src/scene/scene";
import { Track } from "../src/table/curves";
import type { Line } from "../src/table/table";
import { GameClock } from "../src/time/game_clock";
import { positionIn, segmentAt } from "../src/time/timeline";
import { type NoteSketch, tableOf } from "./tables";

interface Setup {
  rate?: number;
  preset?: Preset;
  mode?: Mode;
  line?: Partial<Line>;
}

/** A game whose clock is moved by hand. Its times are real seconds since the song began. */
function play(
  notes: NoteSketch[],
  { rate = 1, preset = "standard", mode = "play", line }: Setup = {},
) {
  let now = 0;
  const playback = new SoloPlayback({ paused: false, rate, stop_at: 20 }, () => now * 1000);
  const earlier: Verdict[] = [];
  const ignore = () => undefined;
  const performer = new Performer(
    new Scene(tableOf(notes, line)),
    { mode, preset, mirrored: false, revision: 1 },
    new Fingers(),
    {
      newRunId: () => "",
      onRunLeft: (run) => earlier.push(...run.verdicts),
      onTouchHit: ignore,
      onGesture: ignore,
    },
  );
  const clock = new GameClock();
  const when = () => {
    const segment = segmentAt(playback.timeline.value, now * 1e6);
    return { epoch: "solo", atUs: now * 1e6, segment, position: positionIn(segment, now * 1e6) };
  };
  const frame = () =>
    performer.advance(
      clock.advance(playback.timeline.value, now * 1e6, now * 1e6),
      now * 1e6,
      true,
    );
  const until = (time: number) => {
    for (; now + 0.02 < time; now += 0.02) frame();
    now = time;
  };
  const game = {
    performer,
    playback,
    /** Of all runs so far. */
    get verdicts(): Verdict[] {
      return [...earlier, ...performer.run.verdicts];
    },
    until,
    sleepUntil: (time: number) => void (now = time),
    press(time: number, x: number | "key" = 0, y = 0, id = "a") {
      until(time);
      performer.press(id, x === "key" ? undefined : { x, y }, when(), now);
    },
    move(time: number, x: number, y = 0, id = "a") {
      until(time);
      performer.move(id, { x, y }, when(), now);
    },
    lift(time: number, id = "a") {
      until(time);
      performer.lift(id, when());
    },
    /** Of each note, after the song has run on. */
    grades(time = 19): (string | undefined)[] {
      until(time);
      return notes.map((_, id) => game.verdicts.find(({ note }) => note.id === id)?.grade);
    },
  };
  return game;
}

test("a mirrored note is hit on the other side, and note size leaves its strip as it is", () => {
  const game = play([1, 2, 3].map((time) => ({ kind: "tap", time, x: 400 })));
  game.performer.scene.setMirrored(true);
  game.performer.scene.noteSize = 1.5;
  game.press(1, -400, 0, "a");
  game.press(2, 400, 0, "b");
  game.press(3, -400 + 170, 0, "c");
  expect(game.grades()).toEqual(["perfect", "miss", "miss"]);
});

describe("a tap", () => {
  const CASES = {
    standard: {
      perfect: [-80, 80],
      good: [-160, -81, 81, 160],
      bad: [-180, -161],
      miss: [-181, 161],
    },
    phira: { perfect: [-80, 150], good: [-160, 151, 220], bad: [-220, -161], miss: [-221, 221] },
    strict: { perfect: [-40, 40], good: [-80, 41, 80], bad: [-120, -81], miss: [-121, 81] },
  };
  for (const [preset, grades] of Object.entries(CASES)) {
    test.each([1, 0.25, 2])(`has the ${preset} windows in real time at rate %s`, (rate) => {
      for (const [grade, errors] of Object.entries(grades)) {
        for (const ms of errors) {
          const game = play([{ kind: "tap", time: 2 }], { rate, preset: preset as Preset });
          game.press(2 / rate + ms / 1000);
          expect(game.grades(9), `${ms} ms`).toEqual([grade]);
          if (grade !== "miss") expect(game.verdicts[0].error).toBeCloseTo(ms / 1000, 6);
        }
      }
    });
  }

  test("is hit anywhere in its strip, which turns with the line and widens with judgeArea", () => {
    const notes: NoteSketch[] = [1, 2, 3].map((time) => ({ kind: "tap", time, x: 100 }));
    const game = play([...notes, { kind: "tap", time: 4, judgeArea: 2 }], {
      line: { angle: [new Track(90)] },
    });
    game.press(1, 600, -259);
    game.press(2, 0, -260);
    game.press(3, 100, 100);
    game.press(4, 0, 318);
    expect(game.grades()).toEqual(["perfect", "miss", "miss", "perfect"]);
  });

  test("goes to the nearest note in time, then in place, and to one only", () => {
    const game = play([
      { kind: "tap", time: 1 },
      { kind: "tap", time: 1.1, x: 90 },
      { kind: "tap", time: 2, x: -50 },
      { kind: "tap", time: 2, x: 50 },
    ]);
    game.press(1.07);
    game.press(2, 10);
    expect(game.grades()).toEqual(["miss", "perfect", "miss", "perfect"]);
  });

  test("is not swallowed by a drag or a flick, and a fake note takes none", () => {
    const game = play([
      { kind: "drag", time: 1 },
      { kind: "flick", time: 1 },
      { kind: "tap", time: 1, fake: true },
      { kind: "tap", time: 1.07 },
    ]);
    game.press(1);
    expect(game.grades()).toEqual(["perfect", "miss", undefined, "perfect"]);
  });

  test("is judged less the device's input offset, which is real time", () => {
    const game = play([{ kind: "tap", time: 1 }], { rate: 0.5 });
    game.performer.inputOffset = 0.2;
    game.press(2.21);
    expect(game.verdicts[0]).toMatchObject({ grade: "perfect", error: expect.closeTo(0.01, 6) });
  });
});

describe("a hold", () => {
  const hold: NoteSketch[] = [{ kind: "hold", time: 1, endTime: 3 }];

  test.each([
    ["a gap of 50 ms", 2, 2.05, "good"],
    ["a gap of 60 ms", 2, 2.06, "miss"],
    ["its last 220 ms free", 2.78, 9, "good"],
    ["no more than that free", 2.7, 9, "miss"],
  ])("with %s", (_name, lift, regrip, grade) => {
    const game = play(hold);
    game.press(1.1);
    game.lift(lift);
    game.press(regrip, 50, 0, "b");
    expect(game.grades()).toEqual([grade]);
  });

  test("has no Bad, and counts once at its end", () => {
    const game = play(hold);
    game.press(0.83);
    game.press(1, 0, 0, "b");
    expect(game.grades(2.9)).toEqual([undefined]);
    expect(game.grades()).toEqual(["perfect"]);
    expect(game.verdicts).toHaveLength(1);
  });

  test("is lost by sliding out of its strip", () => {
    const game = play(hold);
    game.press(1);
    game.move(2, 200);
    expect(game.grades()).toEqual(["miss"]);
  });

  test("survives a pause and its run-up", () => {
    const game = play(hold);
    game.press(1);
    game.until(1.5);
    game.playback.control({ action: "pause" });
    game.lift(2);
    game.until(5);
    game.playback.control({ action: "play", run_up: 3 });
    game.press(8.3);
    expect(game.grades()).toEqual(["perfect"]);
  });
});

test("a flick needs 0.6 screen widths a second, or a key", () => {
  const game = play([1, 2, 3].map((time) => ({ kind: "flick", time })));
  for (const [time, px] of [
    [1, 15],
    [2, 17],
  ]) {
    game.press(time);
    game.move(time + 0.02, 0, px);
    game.lift(time + 0.03);
  }
  game.press(3, "key");
  expect(game.grades()).toEqual(["miss", "perfect", "perfect"]);
});

describe("a pass", () => {
  const taps: NoteSketch[] = [1, 2, 6, 9].map((time) => ({ kind: "tap", time }));

  test("scores by accuracy and longest combo", () => {
    const game = play(taps);
    for (const time of [1, 2.1, 9]) game.press(time);
    game.until(10);
    expect(game.performer.pass.judge.tally.score).toBe(Math.round((900_000 * 2.65) / 4 + 50_000));
    expect([699_999, 700_000, 820_000, 880_000, 920_000, 999_999, 1e6].map(rankOf).join("")).toBe(
      "FCBASVφ",
    );
  });

  test("misses nothing that a seek or a sleep jumps over", () => {
    const game = play(taps);
    game.until(0.5);
    game.playback.control({ action: "seek", position: 3 });
    game.until(1);
    game.sleepUntil(5);
    expect(game.grades()).toEqual([undefined, undefined, undefined, "miss"]);
  });

  test("begins anew on each lap of a loop", () => {
    const game = play(taps);
    game.playback.control({ action: "loop", start: 1.5, end: 3.5 });
    for (const time of [2, 4, 6]) game.press(time);
    expect(game.verdicts.map(({ note, grade }) => `${note.time} ${grade}`)).toEqual([
      "1 miss",
      "2 perfect",
      "2 perfect",
      "2 perfect",
    ]);
    expect(game.performer.pass.judge.tally.judged).toBe(1);
  });

  test("takes no touch in a pause", () => {
    const game = play(taps);
    game.until(0.94);
    game.playback.control({ action: "pause" });
    game.press(1.02);
    expect(game.grades()).toEqual([undefined, undefined, undefined, undefined]);
  });

  test("settles a note at the very end of the music", () => {
    expect(play([{ kind: "tap", time: 19.95 }]).grades(21)).toEqual(["miss"]);
  });

  test("on autoplay scores a million, also across a seek", () => {
    const game = play([...taps, { kind: "hold", time: 2, endTime: 8 }], { mode: "auto" });
    game.playback.control({ action: "seek", position: 7 });
    game.until(5);
    expect(game.performer.pass.judge.tally.score).toBe(1_000_000);
  });
});
