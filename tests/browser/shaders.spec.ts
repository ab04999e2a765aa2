// A chart's own shaders, and how effects combine.

import { drawFrames, effect, HEIGHT, painted, type Painter } from "./support/effects";
import { picturePackage, shaderOf, shareOff, WIDTH } from "./support/effects";
import { expect, test } from "./support/fixtures";
import { openHarness } from "./support/harness";
import { event } from "./support/packages";

const slope: Painter = (u, v) => [u, v, 0.5];
const OWN = "texture2D(screenTexture, uv).rgb";

interface Case {
  source: string;
  vars?: object;
  /** Half a second after the effect began, at `time`. */
  expected: (u: number, v: number, time: number) => number[];
}

const CASES: Record<string, Case> = {
  "a loop that is bounded by a uniform": {
    source: shaderOf(
      "vec3(total())",
      `uniform float count; // %2%
       float total() { float sum = 0.0; for (int i = 0; i < int(count); i++) sum += 0.1; return sum; }`,
    ),
    vars: { count: 7 },
    expected: () => [0.7, 0.7, 0.7],
  },
  "while, do and an endless for with a break": {
    source: shaderOf(
      "counted()",
      `vec3 counted() {
         vec3 n = vec3(0.0);
         while (n.x < 2.0 || n.x < 3.0) n.x++;
         do { n.y++; } while (n.y < 5.0);
         for (;;) if (++n.z > 7.5) break;
         return n / 10.0;
       }`,
    ),
    expected: () => [0.3, 0.5, 0.8],
  },
  "the uniforms of the player": {
    source: shaderOf("time / 10.0, screenSize.y / screenSize.x, gl_FragCoord.y / screenSize.y"),
    expected: (_, v, time) => [time / 10, HEIGHT / WIDTH, v],
  },
  "defaults, a pair and a colour": {
    source: shaderOf(
      "level, pair.y, tint.g",
      `uniform float level; // %0.25%
       uniform vec2 pair; // %0.0, 0.1%
       uniform vec4 tint; // %1, 1, 1, 1%`,
    ),
    vars: { pair: [0, 0.75], tint: [0, 102, 0, 255], unknown: 1 },
    expected: () => [0.25, 0.75, 0.4],
  },
  "names that GLSL ES 3.00 has taken": {
    source: shaderOf(
      "round(texture2D(texture, uv).r), smooth, tanh(0.5)",
      `uniform sampler2D texture; uniform float smooth;
       float round(float sample) { return sample * 0.5; }`,
    ),
    vars: { smooth: 0.2 },
    expected: (u) => [u / 2, 0.2, Math.tanh(0.5)],
  },
  "globals that start from uniforms": {
    source: shaderOf(
      "shape, twice.x, THIRD",
      `const float THIRD = 1.0 / 3.0;
       highp float unset, shape = min(screenSize.y, screenSize.x) / screenSize.x;
       #ifdef NEVER
       float absent = 1.0;
       #endif
       vec2 twice = vec2(uv.x, 0.0) * shape;`,
    ),
    expected: (u) => [HEIGHT / WIDTH, (u * HEIGHT) / WIDTH, 1 / 3],
  },
  "Windows' line ends, Chinese comments and an extension": {
    source: shaderOf(`${OWN} /* 原色 for ( */ * sign(dFdx(uv.x)) * 0.5`, "// 变暗 \\")
      .replace("\n", "\n#extension GL_OES_standard_derivatives : enable\n")
      .replaceAll("\n", "\r\n"),
    expected: (u, v) => [u / 2, v / 2, 0.25],
  },
};

test("shaders as charters write them compile and draw", async ({ chartd, devices }) => {
  const cases = Object.entries(CASES);
  const effects = cases.map(([, { vars }], i) => effect(i, i + 1, `/${i}.fs`, vars));
  const files = Object.fromEntries(cases.map(([, { source }], i) => [`${i}.fs`, source]));
  const id = await chartd.upload(picturePackage(slope, effects, files));
  const page = await devices.phone();
  await openHarness(page);
  const times = cases.map((_, i) => i + 0.5);
  // A lower resolution must change neither sizes nor places.
  for (const resolution of [1, 0.5]) {
    const { frames, omissions } = await drawFrames(page, id, times, resolution);
    expect(omissions).toEqual([]);
    for (const [i, [name, { expected }]] of cases.entries()) {
      const reference = painted((u, v) => expected(u, v, times[i]));
      expect.soft(shareOff(frames[i], reference), `${name}, at ${resolution}`).toBe(0);
    }
  }
});

test("effects run in the file's order, the global ones last, with eased variables", async ({
  chartd,
  devices,
}) => {
  const files = {
    "add.fs": shaderOf(`${OWN} + amount`, "uniform float amount; // %0.2%"),
    "halve.fs": shaderOf(`${OWN} * 0.5`),
  };
  const IN_QUAD = 5;
  const amount = [event(5, 7, 0.1, 0.5, { easingType: IN_QUAD })];
  const effects = [
    effect(3, 4, "/halve.fs", {}, { global: true }),
    effect(1, 4, "/add.fs"),
    effect(0, 2, "/halve.fs"),
    effect(4, 9, "/add.fs", { amount }),
    effect(9, 10, "/add.fs"),
    effect(10, 11, "vignette", { color: [255, 0, 51, 255], radius: 0 }),
  ];
  const greys: [time: number, grey: number][] = [
    [0, 0.2],
    [1, 0.3],
    [2, 0.6],
    [3, 0.3],
    [4, 0.5],
    [6, 0.6],
    [8, 0.9],
    [9, 0.6],
    [11, 0.4],
  ];
  const id = await chartd.upload(picturePackage(() => [0.4, 0.4, 0.4], effects, files));
  const page = await devices.phone();
  await openHarness(page);
  const { frames } = await drawFrames(page, id, [...greys.map(([time]) => time), 10]);
  for (const [i, [time, grey]] of greys.entries())
    expect.soft(frames[i][0][0], `at ${time} s`).toBeCloseTo(grey, 2);
  expect(frames[greys.length][0].map((value) => value.toFixed(2))).toEqual([
    "1.00",
    "0.00",
    "0.20",
  ]);
});

test("shaders past a limit are skipped and named, and the others are drawn", async ({
  chartd,
  devices,
}) => {
  const files = {
    "add.fs": shaderOf(`${OWN} + 2.0 / 255.0`),
    "endless.fs": shaderOf(
      "vec3(f())",
      "float f() { float x = 0.0; while (time > 0.2) x++; return x; }",
    ),
    "long.fs": shaderOf(OWN, "// ".padEnd(100_000, "x")),
    "late.fs": shaderOf("vec3(1.0)"),
  };
  const effects = [
    effect(0, 1, "/endless.fs"),
    effect(0, 1, "/long.fs"),
    ...Array.from({ length: 16 }, () => effect(0, 1, "/add.fs")),
    effect(0.5, 1, "/late.fs"),
  ];
  const id = await chartd.upload(picturePackage(() => [0, 0, 0], effects, files));
  const page = await devices.phone();
  await openHarness(page);
  const { frames, omissions } = await drawFrames(page, id, [0.75]);
  expect(omissions).toEqual([
    { reason: "tooLong", name: "long.fs", limit: 100_000 },
    { reason: "endless", name: "endless.fs", limit: 5000 },
    { reason: "tooManyEffects", name: "late.fs", limit: 16 },
  ]);
  expect(frames[0][0][0] * 255).toBeCloseTo(32);
});
