// Effects and videos in WebKit and in Firefox.

import type { Chartd } from "../support/chartd";
import { effect, picturePackage, shaderOf } from "../support/effects";
import { expect } from "../support/fixtures";
import { expectExactWhilePaused, expectInStep } from "../support/video_sync";
import { CODECS, countingPackage, readFrames, spareTheCpu } from "../support/videos";
import type { Engine } from "./engine";
import { playIn, test } from "./fixtures";
import { differenceOf, keepFrames, readFrame } from "./frames";
import { click, expectStage, notesOf, takeNotes, textOf } from "./user";

const PRESETS =
  "chromatic circleBlur fisheye glitch grayscale noise pixel radialBlur shockwave vignette";

async function openRoom(engine: Engine, chartd: Chartd, id: string): Promise<void> {
  await engine.open(`${chartd.origin}/`);
  await expect.poll(() => textOf(engine, "h1")).toBe("Test");
  await takeNotes(engine);
  await keepFrames(engine);
  await click(engine, "Play");
  await expectStage([engine], "chart", id);
}

for (const engineName of ["WebKit", "Firefox"] as const) {
  test.describe(engineName, () => {
    playIn(engineName);

    test("draws each preset and a chart's own shader as Chromium does", async ({
      chartd,
      other,
      chromium,
    }) => {
      const shaders = [...PRESETS.split(" "), "/loop.fs"];
      const effects = shaders.map((name, i) =>
        effect(i / 4 + 0.25, i / 4 + 0.5, name, { rate: 1 }),
      );
      const own = shaderOf(
        "vec3(total())",
        `uniform float count; // %7%
         float stride = 0.7 / count;
         float total() { float sum = 0.0; for (float i = 0.0; i < count; i++) sum += stride; return sum; }`,
      );
      const waves = (u: number, v: number) => [u, 0.5 + 0.5 * Math.sin(20 * u + 9 * v), v];
      const id = await chartd.upload(picturePackage(waves, effects, { "loop.fs": own }));
      const both = [other, chromium];
      for (const engine of both) await openRoom(engine, chartd, id);
      const plain = await readFrame(other);
      for (const [i, name] of shaders.entries()) {
        const position = i / 4 + 0.25;
        await chartd.control({ action: "seek", position });
        await expectStage(both, "position", `${position}`);
        const [frame, reference] = await Promise.all(both.map(readFrame));
        const { mean } = differenceOf(frame, reference);
        expect.soft(mean, name).toBeLessThan(Math.min(1, differenceOf(frame, plain).mean / 2));
      }
      expect(await textOf(other, ".notices")).toBe("");
      expect((await notesOf(other)).faults).toEqual([]);
    });

    test("keeps a video to the timeline", async ({ chartd, other }) => {
      // Debian's WebKit has no H.264 without further packages.
      await openRoom(other, chartd, await chartd.upload(countingPackage(CODECS.vp8)));
      await other.run(spareTheCpu, null);
      const watch = async (ms: number) => await other.run(readFrames, ms);
      await expectExactWhilePaused(chartd, watch);
      // WebKitGTK stalls at each start and change of rate, and does not always keep within 50 ms.
      const mostMs = engineName === "WebKit" ? 100 : undefined;
      for (const rate of [1, 0.5]) console.table(await expectInStep(chartd, watch, rate, mostMs));
      expect((await notesOf(other)).faults).toEqual([]);
    });
  });
}
