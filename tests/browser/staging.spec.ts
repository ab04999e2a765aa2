// What a package's other files, and the rarer fields of a chart, do to the picture.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { button, expect, stage, test } from "./support/fixtures";
import { event, gif, line, note, packageFiles, packageOf, steady } from "./support/packages";
import { at, BLUE, expectColor, GREEN, keepFrames, RED, scaled, seek } from "./support/pixels";

const BLACK = [0, 0, 0];
const FONTS = join(__dirname, "../../client/web/node_modules/@fontsource/saira/files");
const infoWith = (more: string) => ({ "info.yml": `${packageFiles("", 0)["info.yml"]}${more}` });

test("line.csv, lineLength, sizeControl and a GIF's events reach the screen", async ({
  chartd,
  devices,
}) => {
  const sizeControl = [0, 1000].map((x) => ({ x, size: 4, easing: 1 }));
  const notes = [
    note("tap", 0.5, { positionX: -300, tint: BLUE }),
    note("hold", 0.5, { positionX: 400, until: 0.7, tint: BLUE }),
  ];
  const lines = [
    line({}, at(500, 300)),
    line(
      { Texture: "three.gif", extended: { ...scaled(100), gifEvents: [event(1, 2, 1.2, 1.7)] } },
      at(-400, 300),
    ),
    line({ notes, sizeControl, extended: { colorEvents: steady(RED) } }, at(0, -300)),
  ];
  const files = {
    ...infoWith("lineLength: 0.6\n"),
    "line.csv": "Chart,LineId,Image,Vert,Horz\nchart.json,0,green.gif,0.1,1\n",
    "green.gif": gif(GREEN),
    "three.gif": gif(RED, GREEN, BLUE),
  };
  const id = await chartd.upload(packageOf(lines, { files }));
  const page = await devices.phone();
  await keepFrames(page);
  await page.goto(`/#/practice/${id}`);
  await expect(button(page, "Start")).toBeVisible();

  await expectColor(page, "the picture of line.csv, 90 px high", [500, 335], GREEN);
  await expectColor(page, "the place above it", [500, 355], BLACK);
  await expectColor(page, "the end of the line, 400 px long", [190, -300], RED);
  await expectColor(page, "the place beyond it", [215, -300], BLACK);
  await expectColor(page, "the tap, four times as wide", [-20, 0], BLUE);
  await expectColor(page, "the tap, four times as high", [-300, 28], BLUE);
  await expectColor(page, "the hold", [400, 0], BLUE);
  await expectColor(page, "the place beside the hold", [530, 0], BLACK);

  // The event leaves the GIF at 2.1 s of its 3.
  for (const [time, color] of [
    [0.5, RED],
    [1.5, GREEN],
    [2.5, BLUE],
    [3.2, RED],
    [4.2, GREEN],
  ] as const) {
    await seek(page, time);
    await expectColor(page, `the GIF at ${time} s`, [-400, 300], color);
  }
});

test("a text event is drawn in its own font, and an absent font is named", async ({
  chartd,
  devices,
}) => {
  const fonts = ["cmdysj", "字体 heavy.woff2", "gone.ttf"];
  const textEvents = fonts.map((font, i) => event(i, i + 1, "I", "I", { font }));
  const lines = [line({ extended: { textEvents, colorEvents: steady(RED), ...scaled(10) } })];
  const files = { [fonts[1]]: readFileSync(join(FONTS, "saira-latin-900-normal.woff2")) };
  const id = await chartd.upload(packageOf(lines, { files }));
  const page = await devices.phone();
  await keepFrames(page);
  await page.goto(`/#/practice/${id}`);
  await expect(page.locator(".notices li")).toHaveText([/fonts.*: gone\.ttf$/]);

  for (const [i, color] of [BLACK, RED, BLACK].entries()) {
    await seek(page, i + 0.5);
    await expectColor(page, `the letter's middle in ${fonts[i]}`, [0, 0], RED);
    await expectColor(page, `where only a heavy letter reaches, in ${fonts[i]}`, [38, 0, 2], color);
  }
  const chartFonts = () =>
    page.evaluate(() => [...document.fonts].filter(({ family }) => /chart-/.test(family)).length);
  expect(await chartFonts()).toBe(1);
  await page.evaluate(() => (location.hash = "#/"));
  await expect.poll(chartFonts).toBe(0);
});

test("forceAspectRatio keeps the chart's shape on a narrow screen", async ({ chartd, devices }) => {
  const page = await devices.phone();
  await page.setViewportSize({ width: 600, height: 600 });
  for (const [isForced, top, height] of [
    [false, 0, 600],
    [true, 100, 400],
  ] as const) {
    const files = infoWith(`forceAspectRatio: ${isForced}\n`);
    const id = await chartd.upload(packageOf([line()], { files, seconds: 5 }));
    await page.goto(`/#/practice/${id}`);
    await expect(stage(page)).toHaveAttribute("data-chart", id);
    const area = { x: 0, y: top, width: 600, height };
    await expect.poll(() => page.locator(".field canvas").boundingBox()).toEqual(area);
    await button(page, "Start").tap();
    await expect.poll(() => page.locator(".hud").boundingBox()).toEqual(area);
  }
});
