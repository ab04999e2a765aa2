// The player in WebKit and in Firefox, each in one room with a Chromium. `./run test browsers`
// runs this under a virtual display.

import { writeFileSync } from "node:fs";
import type { Chartd } from "../support/chartd";
import { expect, PHONE } from "../support/fixtures";
import { event, gif, line, note, packageOf, steady } from "../support/packages";
import type { Engine } from "./engine";
import { playIn, test } from "./fixtures";
import { differenceOf, frameAsPng, keepFrames, readFrame } from "./frames";
import { click, expectStage, notesOf, takeNotes, textOf } from "./user";

// Engines scale pictures and smooth edges differently. docs/player.md has the measured figures.
const MOST_MEAN_DIFFERENCE = 1;
const MOST_NOTICEABLE_SHARE = 0.001;

async function openRoom(engine: Engine, chartd: Chartd, id: string): Promise<void> {
  await engine.open(`${chartd.origin}/`);
  await expect.poll(() => textOf(engine, "h1")).toBe("Test");
  expect(await engine.run(() => isSecureContext, null)).toBe(false);
  await takeNotes(engine);
  await keepFrames(engine);
  await click(engine, "Play");
  await expectStage([engine], "chart", id);
}

async function roomPosition(chartd: Chartd): Promise<number> {
  type Room = { timeline: { segments: { position: number }[] } };
  const { segments } = (await chartd.json<Room>("/api/v1/rooms/main")).timeline;
  return segments[segments.length - 1].position;
}

for (const engineName of ["WebKit", "Firefox"] as const) {
  test.describe(engineName, () => {
    playIn(engineName);

    test("opens, joins, plays, pauses together, slows down, and gets a result", async ({
      chartd,
      other,
      chromium,
    }) => {
      // A finger that rests on the line catches drags, however slow the machine is.
      const notes = [178, 178.5, 179].map((time) => note("drag", time));
      const id = await chartd.upload(packageOf([line({ notes })], { seconds: 180 }));
      const both = [other, chromium];
      for (const engine of both) {
        await openRoom(engine, chartd, id);
        await click(engine, "Ready");
      }
      await click(other, "Start together");
      await expectStage(both, "phase", "playing");

      await click(other, "Pause");
      await expectStage(both, "phase", "paused");
      const position = await roomPosition(chartd);
      expect(position).toBeGreaterThan(0);
      await expectStage(both, "position", `${position}`);

      await click(other, "0.5×");
      await click(other, "Resume");
      await expectStage(both, "phase", "playing");
      for (const engine of both) await expect.poll(() => textOf(engine, ".hud")).toContain("0.5×");
      await expect.poll(async () => (await notesOf(other)).stretchedChunks).toBeGreaterThan(2);

      await other.press(PHONE.width / 2, PHONE.height / 2);
      await chartd.control({ action: "seek", position: 177 });
      await expectStage(both, "phase", "ended");
      await other.release();
      await expect.poll(() => textOf(other, ".results")).toMatch(/Perfect\s*3/);
      await expect.poll(() => textOf(chromium, ".results")).toMatch(/Miss\s*3/);
      expect((await notesOf(other)).faults).toEqual([]);
    });

    test("draws the same frame as Chromium", async ({ chartd, browser, other, chromium }) => {
      const painter = await browser.newPage({ viewport: { width: 1200, height: 800 } });
      await painter.setContent(
        `<body style="height: 100vh; background: repeating-conic-gradient(#f40 0 15deg, #04f 0 30deg, #fff 0 45deg)">`,
      );
      const picture = await painter.screenshot();
      await painter.close();

      const at = (x: number, y: number) => ({ moveXEvents: steady(x), moveYEvents: steady(y) });
      const scaled = (scale: number) => ({
        scaleXEvents: steady(scale),
        scaleYEvents: steady(scale),
      });
      const notes = [
        note("tap", 2.3, { positionX: -400 }),
        note("drag", 2.5, { positionX: -150 }),
        note("flick", 2.5, { positionX: 100 }),
        note("hold", 2.2, { positionX: 350, until: 2.8 }),
      ];
      const lines = [
        line({ notes }, { ...at(0, -250), rotateEvents: [event(0, 4, 0, 20)] }),
        line({ Texture: "picture.png", extended: scaled(0.25) }, at(-450, 220)),
        line({ Texture: "two.gif", isGif: true, extended: scaled(80) }, at(520, 220)),
        line({ extended: { textEvents: steady("Text") } }, at(0, 280)),
      ];
      const files = {
        "info.yml": "chart: chart.json\nmusic: music.wav\nillustration: picture.png\n",
        "picture.png": picture,
        "two.gif": gif([255, 0, 0], [0, 255, 0]),
      };
      const id = await chartd.upload(packageOf(lines, { seconds: 5, files }));
      const both = [other, chromium];
      for (const engine of both) await openRoom(engine, chartd, id);
      const framesAt = async (position: number): Promise<Buffer[]> => {
        await chartd.control({ action: "seek", position });
        await expectStage(both, "position", `${position}`);
        return Promise.all(both.map(readFrame));
      };

      const [own, reference] = await framesAt(1.9);
      writeFileSync(test.info().outputPath(`${engineName}.png`), await frameAsPng(other));
      writeFileSync(test.info().outputPath("Chromium.png"), await frameAsPng(chromium));
      const difference = differenceOf(own, reference);
      // The limits must be tight enough to tell this frame from the next, 1/60 s later.
      const [, next] = await framesAt(1.917);
      const toNext = differenceOf(own, next);
      console.log(`${engineName}:`, { difference, toNext });
      expect(difference.mean).toBeLessThan(MOST_MEAN_DIFFERENCE);
      expect(difference.noticeable).toBeLessThan(MOST_NOTICEABLE_SHARE);
      expect(toNext.noticeable).toBeGreaterThan(MOST_NOTICEABLE_SHARE);
      expect((await notesOf(other)).faults).toEqual([]);
    });
  });
}
