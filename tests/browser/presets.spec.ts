// Each preset against its formula in docs/effects.md, worked out here for every pixel.

import { blend, type Color, drawFrames, effect, HEIGHT, painted } from "./support/effects";
import { type Painter, picturePackage, PLACES, samplerOf } from "./support/effects";
import { shareOff, WIDTH } from "./support/effects";
import { expect, test } from "./support/fixtures";
import { openHarness } from "./support/harness";

type Values = Record<string, number>;

interface Preset {
  defaults: Values;
  others: Values[];
  formula(picture: Painter, values: Values, u: number, v: number): Color;
}

const ASPECT = HEIGHT / WIDTH;
const range = (count: number): number[] => Array.from({ length: count }, (_, i) => i);
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const mean = (values: number[]): number => sum(values) / values.length;
const deviation = (values: number[]): number => Math.sqrt(mean(values.map((value) => value ** 2)));

/** It has edges, slopes and no symmetry. */
const pattern: Painter = (u, v) => [
  0.5 + 0.45 * Math.sin(23 * u + 9 * v * v),
  (Math.floor(u * 15) + Math.floor(v * 10)) % 2 ? 0.2 + 0.7 * v : 0.1 * u,
  0.5 + 0.45 * Math.cos(31 * v - 14 * u * u),
];

const PRESETS: Record<string, Preset> = {
  grayscale: {
    defaults: { factor: 1 },
    others: [{ factor: 0.4 }],
    formula(picture, { factor }, u, v) {
      const [red, green, blue] = picture(u, v);
      const luma = 0.299 * red + 0.587 * green + 0.114 * blue;
      return blend([red, green, blue], [luma, luma, luma], factor);
    },
  },
  pixel: {
    defaults: { size: 10 },
    others: [{ size: 24 }],
    formula: (picture, { size }, u, v) =>
      picture(
        (Math.round((u * WIDTH) / size) * size) / WIDTH,
        (Math.round((v * HEIGHT) / size) * size) / HEIGHT,
      ),
  },
  vignette: {
    defaults: { extend: 0.25, radius: 15 },
    others: [{ extend: 0.7, radius: 9 }],
    formula: (picture, { extend, radius }, u, v) =>
      blend([0, 0, 0], picture(u, v), (radius * u * (1 - u) * v * (1 - v)) ** extend),
  },
  radialBlur: {
    defaults: { centerX: 0.5, centerY: 0.5, power: 0.01, sampleCount: 6 },
    others: [{ centerX: 0.2, centerY: 0.9, power: 0.002, sampleCount: 500 }],
    formula(picture, { centerX, centerY, power, sampleCount }, u, v) {
      const samples = range(Math.min(sampleCount, 64)).map((i) =>
        picture(u + i * power * (centerX - u), v + i * power * (centerY - v)),
      );
      return range(3).map((channel) => mean(samples.map((color) => color[channel])));
    },
  },
  chromatic: {
    defaults: { sampleCount: 3, power: 0.01 },
    others: [{ sampleCount: 8, power: 0.1 }],
    formula(picture, { sampleCount, power }, u, v) {
      const ts = range(sampleCount).map((i) => (2 * i) / (sampleCount - 1) - 1);
      const samples = ts.map((t) => picture(u + t * power * (u - 0.5), v + t * power * (0.5 - v)));
      return range(3).map((channel) => {
        const weights = ts.map((t) => Math.max([-t, 1 - Math.abs(t), t][channel], 0));
        return sum(samples.map((color, i) => weights[i] * color[channel])) / sum(weights);
      });
    },
  },
  circleBlur: {
    defaults: { size: 10 },
    others: [{ size: 2.5 }],
    formula(_, { size }, u, v) {
      const [column, row] = [Math.floor(u * WIDTH), Math.floor(v * HEIGHT)];
      let [brightest, most] = [[0, 0, 0], -1];
      for (let y = Math.max(Math.ceil(row - size), 0); y < HEIGHT && y <= row + size; y++) {
        for (let x = Math.max(Math.ceil(column - size), 0); x < WIDTH && x <= column + size; x++) {
          const color = PATTERN_PIXELS[y * WIDTH + x];
          const brightness = color[0] ** 2 + color[1] ** 2 + color[2] ** 2;
          if ((x - column) ** 2 + (y - row) ** 2 > size ** 2 || brightness <= most) continue;
          [brightest, most] = [color, brightness];
        }
      }
      return brightest;
    },
  },
  fisheye: {
    defaults: { power: -0.1 },
    others: [{ power: 0.3 }],
    formula(picture, { power }, u, v) {
      const r = Math.hypot(u - 0.5, (v - 0.5) * ASPECT);
      const [corner, b] = [Math.hypot(0.5, 0.5 * ASPECT), ASPECT / 2];
      const k = (Math.PI * power) / corner;
      const reach =
        k > 0
          ? (corner * Math.tan(k * r)) / Math.tan(k * corner)
          : (b * Math.atan(10 * k * r)) / Math.atan(10 * k * b);
      return picture(0.5 + ((u - 0.5) * reach) / r, 0.5 + ((v - 0.5) * reach) / r);
    },
  },
  shockwave: {
    defaults: {
      progress: 0.2,
      centerX: 0.5,
      centerY: 0.5,
      width: 0.1,
      distortion: 0.8,
      expand: 10,
    },
    others: [
      { progress: 0.3, centerX: 0.3, centerY: 0.7, width: 0.15, distortion: 1.5, expand: 5 },
    ],
    formula(picture, { progress, centerX, centerY, width, distortion, expand }, u, v) {
      const r = Math.hypot(u - centerX, (v - centerY) * ASPECT);
      const d = r - progress;
      if (Math.abs(d) > width) return picture(u, v);
      const g = (1 - Math.abs(d * expand) ** distortion) / (40 * r * progress);
      const further = (g * d) / r;
      const color = picture(u + (u - centerX) * further, v + (v - centerY) * further);
      return color.map((value) => value * (1 + g));
    },
  },
};

const PATTERN_PIXELS = painted(pattern).map((color) =>
  color.map((value) => Math.round(255 * value) / 255),
);

test("the eight exact presets follow their formulas, by default and with variables", async ({
  chartd,
  devices,
}) => {
  const cases = Object.entries(PRESETS).flatMap(([name, { others }]) =>
    [{}, ...others].map((vars) => ({ name, vars })),
  );
  const effects = cases.map(({ name, vars }, i) => effect(i, i + 1, name, vars));
  const id = await chartd.upload(picturePackage(pattern, effects));
  const page = await devices.phone();
  await openHarness(page);
  const { frames, omissions } = await drawFrames(page, id, range(cases.length + 1));
  expect(omissions).toEqual([]);
  expect(shareOff(frames[cases.length], PATTERN_PIXELS, 0.5), "with no effect").toBe(0);

  const picture = samplerOf(PATTERN_PIXELS);
  for (const [i, { name, vars }] of cases.entries()) {
    const { defaults, formula } = PRESETS[name];
    const values = { ...defaults, ...vars };
    const reference = painted((u, v) => formula(picture, values, u, v));
    const what = `${name} with ${JSON.stringify(vars)}`;
    expect.soft(shareOff(reference, PATTERN_PIXELS), `${what} shows`).toBeGreaterThan(0.15);
    expect.soft(shareOff(frames[i], reference), what).toBeLessThan(0.001);
  }
});

test("a preset at the end of its range leaves the picture whole", async ({ chartd, devices }) => {
  const idle: [string, Values][] = [
    ["fisheye", { power: 0 }],
    ["pixel", { size: 0 }],
    ["shockwave", { progress: 0 }],
    ["vignette", { extend: 0 }],
    ["circleBlur", { size: -1 }],
    ["radialBlur", { sampleCount: 0 }],
    ["chromatic", { sampleCount: 1, power: 0 }],
    ["glitch", { rate: 0 }],
  ];
  const effects = idle.map(([name, vars], i) => effect(i, i + 1, name, vars));
  const id = await chartd.upload(picturePackage(pattern, effects));
  const page = await devices.phone();
  await openHarness(page);
  const { frames, omissions } = await drawFrames(page, id, range(idle.length));
  expect(omissions).toEqual([]);
  for (const [i, [name]] of idle.entries())
    expect.soft(shareOff(frames[i], PATTERN_PIXELS), name).toBe(0);
});

test.describe("the random presets", () => {
  // In these pictures a pixel's colour tells where it was read. Near an edge it could not.
  const MIDDLE = range(PLACES.length).filter((i) =>
    PLACES[i].every((p) => Math.abs(p - 0.5) < 0.35),
  );
  const correlation = (a: number[], b: number[]): number =>
    mean(a.map((value, i) => value * b[i])) / (deviation(a) * deviation(b));

  test("noise displaces each pixel by itself, evenly, and by its seed", async ({
    chartd,
    devices,
  }) => {
    const effects = [
      effect(0, 1, "noise"),
      effect(1, 2, "noise", { power: 0.2 }),
      effect(2, 3, "noise", { power: 0.2, seed: 5 }),
    ];
    const id = await chartd.upload(picturePackage((u, v) => [u, v, 0], effects));
    const page = await devices.phone();
    await openHarness(page);
    const { frames } = await drawFrames(page, id, [0, 1, 1.5, 2]);
    const [usual, strong, later, reseeded] = frames.map((frame) =>
      [0, 1].map((axis) => MIDDLE.map((i) => frame[i][axis] - PLACES[i][axis])),
    );
    for (const axis of [0, 1]) {
      const shifts = strong[axis];
      expect(deviation(usual[axis]) / (0.03 / Math.sqrt(12))).toBeCloseTo(1, 1);
      expect(Math.max(...shifts.map(Math.abs))).toBeLessThan(0.1 + 1 / 255);
      for (const from of [-0.1, -0.05, 0, 0.05]) {
        const inQuarter = shifts.filter((shift) => shift >= from && shift < from + 0.05);
        expect(Math.abs(inQuarter.length / shifts.length - 0.25)).toBeLessThan(0.02);
      }
      expect(correlation(shifts.slice(1), shifts.slice(0, -1))).toBeCloseTo(0, 1);
      expect(correlation(shifts, reseeded[axis])).toBeCloseTo(0, 1);
    }
    expect(correlation(strong[0], strong[1])).toBeCloseTo(0, 1);
    expect(later).toEqual(strong);
  });

  test("glitch shifts whole rows in some slots of time, and splits the colours", async ({
    chartd,
    devices,
  }) => {
    const [SLOTS, ROWS, POWER, SPLIT] = [60, 20, 0.2, 0.05];
    const vars = { power: POWER, blockCount: ROWS, colorRate: SPLIT };
    const id = await chartd.upload(
      picturePackage((u) => [u, u, u], [effect(0, 99, "glitch", vars)]),
    );
    const page = await devices.phone();
    await openHarness(page);
    // By default a second has five slots. The first ten are seen a second time.
    const times = [...range(SLOTS).map((i) => i + 0.1), ...range(10).map((i) => i + 0.9)];
    const { frames } = await drawFrames(
      page,
      id,
      times.map((slot) => slot / 5),
    );
    const colorOf = (frame: Color[], y: number, x = WIDTH / 2): Color =>
      frame[y * WIDTH + x].map((value) => value - (x + 0.5) / WIDTH);
    const isActive = (frame: Color[]): boolean =>
      colorOf(frame, 0)[0] - colorOf(frame, 0)[2] > 0.01;
    const shiftsOf = (frame: Color[]): number[] =>
      range(ROWS).map((row) => colorOf(frame, (row * HEIGHT) / ROWS)[1]);

    const active = frames.slice(0, SLOTS).filter(isActive);
    // This is 2.4 standard deviations around the default rate, and the hash is fixed.
    expect(Math.abs(active.length / SLOTS - 0.6)).toBeLessThan(0.15);
    const shifts = active.flatMap(shiftsOf);
    expect(Math.abs(mean(shifts))).toBeLessThan(0.01);
    expect(deviation(shifts) / (POWER / Math.sqrt(12))).toBeCloseTo(1, 1);
    expect(Math.abs(correlation(shifts.slice(1), shifts.slice(0, -1)))).toBeLessThan(0.15);
    for (const [slot, frame] of frames.slice(0, 10).entries()) {
      const again = frames[SLOTS + slot];
      expect(isActive(again)).toBe(isActive(frame));
      const rowShifts = isActive(frame) ? shiftsOf(frame) : range(ROWS).fill(0);
      const split = isActive(frame) ? SPLIT : 0;
      const reference = painted((u, v) =>
        [split, 0, -split].map((more) => u + rowShifts[Math.floor(v * ROWS)] + more),
      );
      expect(shareOff(frame, reference)).toBe(0);
      expect(shareOff(again, frame) > 0.5).toBe(isActive(frame));
    }
  });
});
