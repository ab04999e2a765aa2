import { describe, expect, test } from "vitest";
import { compilerMessages } from "../src/shaders/program";
import { Resolution } from "../src/shaders/resolution";
import { MOST_EFFECTS_AT_ONCE, Schedule } from "../src/shaders/schedule";
import { translate } from "../src/shaders/translate";
import type { ShaderEffect } from "../src/table/extra";

const SHADER = { name: "noise", isPreset: true, source: "", defaults: new Map() };

function effectOf(start: number, end: number, isGlobal = false): ShaderEffect {
  return { start, end, isGlobal, shader: SHADER, variables: new Map() };
}

describe("the schedule", () => {
  test("gives at each time what a search of all effects gives", () => {
    const effects = Array.from({ length: 200 }, (_, i) => {
      const start = (i * 37) % 101;
      return effectOf(start, start + ((i * 13) % 9) - 1, i % 3 === 0);
    });
    const schedule = new Schedule(effects);
    expect(schedule.skipped).toEqual([]);
    for (let time = -1; time < 110; time += 0.5) {
      const running = effects.filter(({ start, end }) => start <= time && time < end);
      expect(schedule.at(time)).toEqual({
        local: running.filter((effect) => !effect.isGlobal),
        global: running.filter((effect) => effect.isGlobal),
      });
    }
  });

  test("skips an effect that starts while the most are running, but not one that follows them", () => {
    const crowd = Array.from({ length: MOST_EFFECTS_AT_ONCE }, () => effectOf(0, 2));
    const [during, after] = [effectOf(1, 3), effectOf(2, 4)];
    const schedule = new Schedule([during, after, ...crowd]);
    expect(schedule.skipped).toEqual([during]);
    expect(schedule.at(1).local).toEqual(crowd);
    expect(schedule.at(2).local).toEqual([after]);
  });
});

describe("the resolution", () => {
  /** Draws frames, which take `frameMs` at a share of the resolution. Gives the share of each. */
  function player(plainMs: number) {
    const resolution = new Resolution();
    let nowMs = 0;
    for (; nowMs < 1000; nowMs += plainMs) resolution.noteFrame(nowMs, false);
    return (ms: number, frameMs: (share: number) => number): number[] => {
      const shares: number[] = [];
      for (const until = nowMs + ms; nowMs < until; shares.push(resolution.shareOf(1600))) {
        nowMs += Math.max(frameMs(resolution.shareOf(1600)), plainMs);
        resolution.noteFrame(nowMs, true);
      }
      return shares;
    };
  }
  const heavy = (share: number): number => 60 * share ** 2;

  test("falls within a second to where frames are fast, and no further", () => {
    expect(player(16.7)(1000, heavy).at(-1)).toBe(0.5);
  });

  test("is kept through a hitch, and on a phone that draws 30 frames a second anyway", () => {
    let frame = 0;
    expect(new Set(player(16.7)(5000, () => (frame++ % 20 ? 10 : 400)))).toEqual(new Set([1]));
    expect(new Set(player(33.3)(5000, () => 10))).toEqual(new Set([1]));
  });

  test("is tried higher ever more rarely, and comes back for a lighter effect", () => {
    const play = player(16.7);
    play(1000, heavy);
    const shares = play(20_000, heavy);
    expect(shares.filter((share, i) => share > shares[i - 1])).toHaveLength(2);
    expect(play(40_000, () => 10).at(-1)).toBe(1);
  });
});

describe("a shader's translation", () => {
  test("keeps each line's number", () => {
    const source =
      "#version 100\r\n/* a\r\nb */ float a = 1.0,\rb = a;\n#extension X : enable\nmark";
    const lines = translate(source).source.split("#line 1\n")[1].split("\n");
    expect(lines.indexOf("mark") + 1).toBe(6);
  });

  test("takes any text, however broken", () => {
    const parts = ["for(", "while (", ")", ";", "{", "}", "float a", "=", ",", "\n#if", "/*", "\n"];
    for (let seed = 1; seed < 500; seed++) {
      const picked = Array.from(
        { length: 9 },
        (_, i) => parts[((seed * 7919 * (i + seed)) % 101) % 12],
      );
      const source = picked.join("");
      const body = translate(source).source.split("#line 1\n")[1].split("\nvoid main")[0];
      expect(body.split("\n"), source).toHaveLength(source.split("\n").length);
    }
  });

  test("has its errors told in the shader's own names and lines", () => {
    const log =
      "WARNING: 0:1: x\nERROR: 0:2: 'chartd_sample' : wrong\nERROR: 0:9: 'chartd_main' : absent\n\0";
    expect(compilerMessages(log, "one\r\n  float sample;")).toEqual([
      { line: 2, text: "'sample' : wrong", code: "float sample;" },
      { line: undefined, text: "'main' : absent", code: "" },
    ]);
  });
});
