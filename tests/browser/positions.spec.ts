import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./support/fixtures";
import { openHarness } from "./support/harness";
import { event, line, note, packageFiles, packageOf, steady, zip } from "./support/packages";
import { SOURCE_DIR } from "./support/places";
import { expectSamePositions } from "./support/positions";

const EASINGS = Array.from({ length: 29 }, (_, i) => i + 1);
const KINDS = ["tap", "hold", "flick", "drag"] as const;

const eachEasing = (low: number, high: number, more: object = {}) =>
  EASINGS.map((type) => event(type - 1, type - 0.1, low, high, { easingType: type, ...more }));

const notes = EASINGS.map((time) =>
  note(KINDS[time % 4], time, {
    until: time + (time % 4 === 1 ? 1.5 : 0),
    positionX: 40 * time - 600,
    above: time % 3,
    speed: 0.5 + (time % 5) / 2,
    yOffset: (time % 3) * 20,
    size: 1 + (time % 2) / 4,
    visibleTime: time % 7 === 0 ? 0.4 : 999,
  }),
);

const control = (key: string, low: number, high: number) => [
  { x: 0, [key]: low, easing: 1 },
  { x: 300, [key]: high, easing: 20 },
  { x: 900, [key]: low, easing: 6 },
];

const EVERYTHING = [
  line(
    { notes },
    {
      moveXEvents: eachEasing(-500, 500),
      rotateEvents: eachEasing(-400, 400),
      speedEvents: eachEasing(2, 6),
    },
  ),
  line(
    {
      notes,
      father: 0,
      rotateWithFather: true,
      isCover: 0,
      extended: { scaleXEvents: eachEasing(0.2, 3) },
    },
    {
      moveYEvents: eachEasing(-300, 300, { easingLeft: 0.2, easingRight: 0.7 }),
      alphaEvents: eachEasing(-80, 255),
    },
  ),
  line(
    { notes, father: 1, bpmfactor: 0.8 },
    {
      moveXEvents: eachEasing(0, 400, { bezier: 1, bezierPoints: [1, -0.6, 0, 1.4] }),
      // These overlap, leave gaps, and have no length.
      moveYEvents: [
        event(2, 9, 0, 300),
        event(5, 6, 300),
        event(8, 8, 0, -90),
        event(12, 30, 50, -200),
      ],
      speedEvents: [event(0, 15, 6, -3), event(15, 29, -3, 7)],
    },
  ),
  line({
    notes,
    extended: { inclineEvents: [...steady(10), event(5, 25, -40, 40)] },
    posControl: control("pos", 1, 0.3),
    sizeControl: control("size", 1, 2),
    alphaControl: control("alpha", 1, 0.1),
    yControl: control("y", 0.6, 1.5),
  }),
];

const PEC_WITH_ALPHA_CODES = [
  "175",
  "bp 0 120",
  "bp 8 90",
  "cv 0 0 2",
  "cp 0 0 1024 300",
  "cd 0 0 0",
  "ca 0 0 -120",
  "ca 0 16 -50",
]
  .concat(EASINGS.map((beat) => `n1 0 ${beat} 0 1 0 # 1 & 1`))
  .join("\n");

test("the player places lines and notes as the C++ does", async ({ chartd, devices }) => {
  const page = await devices.phone();
  await openHarness(page);
  for (const model of ["derivative", "eased", "per-beat", "linear"]) {
    const { notes } = await expectSamePositions(page, chartd, model, packageOf(EVERYTHING), model);
    expect(notes).toBeGreaterThan(500);
  }
  const vector = (name: string) => readFileSync(join(SOURCE_DIR, "tests/vectors", name));
  const formats = {
    official: vector("same-official-3.json"),
    pec: vector("same.pec"),
    "alpha codes": PEC_WITH_ALPHA_CODES,
  };
  for (const [name, chart] of Object.entries(formats)) {
    const { notes } = await expectSamePositions(page, chartd, name, zip(packageFiles(chart, 60)));
    expect(notes).toBeGreaterThan(50);
  }
});
