import type { Page } from "@playwright/test";
import type { Rendering } from "./harness/render_clicks";
import { expect, test } from "./support/fixtures";
import { openHarness } from "./support/harness";

/** At 0.2 s, and then every 0.37 s. */
const clicks = Array.from({ length: 60 }, (_, i) => 0.2 + 0.37 * i);
const running = (at: number, position: number, rate = 1) => ({
  at_us: at * 1e6,
  position,
  rate,
  paused: false,
});

/** When the clicks between two positions are due, if the first is passed at `at`. */
const due = (at: number, from: number, to: number, rate = 1) =>
  clicks.filter((click) => click > from && click < to).map((click) => at + (click - from) / rate);

/** Each click is heard once, and all of it lies within `ms` of its time. */
async function expectClicks(
  page: Page,
  rendering: Omit<Rendering, "clicks">,
  times: number[],
  ms: number,
) {
  const heard = await page.evaluate((given) => window.harness.renderClicks(given), {
    ...rendering,
    clicks,
  });
  expect(heard.bursts).toHaveLength(times.length);
  const errors = heard.bursts.flatMap(({ from, to }, i) => [from - times[i], to - times[i]]);
  const worst = 1000 * Math.max(...errors.map(Math.abs));
  console.log(`${times.length} clicks, at most ${worst.toFixed(2)} ms off`);
  expect(worst).toBeLessThan(ms);
  return heard;
}

test("the music keeps to the timeline", async ({ devices }) => {
  const page = await devices.phone();
  await openHarness(page);

  await test.step("across a count-in, a pause, a seek, a change of rate and a loop", async () => {
    const segments = [
      running(0, -1),
      { ...running(3, 2), paused: true },
      running(4, 2),
      running(5, 10),
      { ...running(6, 11), loop: { start: 11, end: 12 } },
      running(8.5, 11.5, 0.5),
    ];
    const times = [
      due(1, 0, 2),
      due(4, 2, 3),
      due(5, 10, 12),
      due(7, 11, 12),
      due(8, 11, 11.5),
      due(8.5, 11.5, 12.75, 0.5),
    ];
    const { lastPitch } = await expectClicks(
      page,
      { segments, seconds: 11, keepPitch: false },
      times.flat(),
      2,
    );
    expect(lastPitch).toBeCloseTo(0.5, 1);
  });

  await test.step("on an audio clock that drifts", async () => {
    const rendering = { segments: [running(0, 0)], seconds: 20, keepPitch: true, drift: 300e-6 };
    await expectClicks(page, rendering, due(0, 0, 20, 1 / (1 + 300e-6)), 2);
  });

  await test.step("after the clock's estimate has jumped", async () => {
    const rendering = {
      segments: [running(0, 0)],
      seconds: 4,
      keepPitch: true,
      step: { at: 2.1, by: -0.1 },
    };
    await expectClicks(page, rendering, [...due(0, 0, 2.1), ...due(2.1, 2.2, 4.1)], 2);
  });

  await test.step("where it is stretched, which keeps its pitch", async () => {
    const segments = [
      running(0, 0),
      running(1, 1, 0.25),
      { ...running(7, 2.5, 0.25), paused: true },
      running(8, 2.5, 0.5),
      running(10, 15, 0.75),
      running(12, 16.5, 1.25),
      running(14, 19, 0.25),
    ];
    const times = [
      ...[due(0, 0, 1), due(1, 1, 2.5, 0.25), due(8, 2.5, 3.5, 0.5)],
      ...[due(10, 15, 16.5, 0.75), due(12, 16.5, 19, 1.25), due(14, 19, 19.5, 0.25)],
    ];
    const { lastPitch } = await expectClicks(
      page,
      { segments, seconds: 16, keepPitch: true },
      times.flat(),
      15,
    );
    expect(lastPitch).toBeCloseTo(1, 1);
  });
});
