import type { Page } from "@playwright/test";
import { button, expect, stage, test } from "./support/fixtures";
import { OwnClock } from "./support/own_clock";
import { line, note, packageOf, wav } from "./support/packages";

const figure = (page: Page, name: string) =>
  page.locator(`.results div:has(> dt:text-is("${name}")) dd`);

async function expectFigures(page: Page, figures: Record<string, string>): Promise<void> {
  for (const [name, value] of Object.entries(figures))
    await expect(figure(page, name)).toHaveText(value);
}

test("scripted touches get each grade of each kind of note", async ({ chartd, devices }) => {
  const notes = [
    ...[1, 2, 3, 4, 5].map((time) => note("tap", time)),
    ...[6, 8, 10, 12].map((time) => note("hold", time, { until: time + 1 })),
    ...[14, 15].map((time) => note("drag", time)),
    ...[16, 17].map((time) => note("flick", time)),
    ...[-400, 400].map((positionX) => note("tap", 18, { positionX })),
  ];
  const id = await chartd.upload(packageOf([line({ notes })], { seconds: 19 }));
  const page = await devices.phone();
  const hand = await OwnClock.install(page);
  await page.goto(`/#/practice/${id}`);
  await hand.start();

  let points = 0;
  let combo = 0;
  let longest = 0;
  const expectGrade = async (
    grade: "perfect" | "good" | "bad" | "miss",
    seconds: number,
    count = 1,
  ) => {
    points += count * { perfect: 1, good: 0.65, bad: 0, miss: 0 }[grade];
    combo = grade === "perfect" || grade === "good" ? combo + count : 0;
    longest = Math.max(longest, combo);
    await hand.at(seconds);
    const score = Math.round((900_000 * points + 100_000 * longest) / notes.length);
    await expect(stage(page), `${grade} by ${seconds} s`).toHaveAttribute("data-score", `${score}`);
    await expect(stage(page), `${grade} by ${seconds} s`).toHaveAttribute("data-combo", `${combo}`);
  };

  await hand.tap(1.07);
  await expectGrade("perfect", 1.5);
  await hand.tap(2 - 0.17);
  await expectGrade("bad", 1.9);
  await hand.tap(3 - 0.1);
  await expectGrade("good", 3.5);
  await hand.tap(4.15, 150);
  await expectGrade("good", 4.5);
  await hand.tap(5, 170);
  await expectGrade("miss", 5.5);

  await hand.touch(6);
  await hand.liftAll(6.8);
  await expectGrade("perfect", 7.5);
  await hand.touch(8);
  await hand.liftAll(8.5);
  await expectGrade("miss", 8.6);
  await hand.touch(10.12);
  await hand.liftAll(11.1);
  await expectGrade("good", 11.5);
  await expectGrade("miss", 12.5);

  await hand.touch(13.5, 500, 300);
  await hand.touch(13.95, 100, 300);
  await hand.liftAll(14.1);
  await expectGrade("perfect", 14.5);
  await expectGrade("miss", 15.5);

  await hand.touch(15.98);
  await hand.touch(16.02, 0, 120);
  await hand.liftAll(16.1);
  await expectGrade("perfect", 16.5);
  await hand.tap(17);
  await expectGrade("miss", 17.5);

  await hand.touch(18, -400, 0, 0);
  await hand.touch(18.01, 400, 0, 1);
  await hand.liftAll(18.1);
  await expectGrade("perfect", 18.5, 2);

  await hand.at(19.1);
  await expect(page.locator(".results .score")).toHaveText("0490333");
  await expectFigures(page, {
    Perfect: "6",
    Good: "3",
    Bad: "1",
    Miss: "5",
    "Max combo": "2",
    "Early / late": "1 / 2",
  });
});

test("keys play too, in windows of real time and against the chart's offset", async ({
  chartd,
  devices,
}) => {
  const notes = [note("tap", 1, { positionX: 600 }), note("flick", 1.5), note("tap", 2)];
  const id = await chartd.upload(
    packageOf([line({ notes })], { seconds: 3, meta: { offset: 500 } }),
  );
  const page = await devices.phone(undefined, { hasTouch: true, isMobile: false });
  const clock = await OwnClock.install(page);
  await page.goto(`/#/practice/${id}`);
  await button(page, "0.5×").tap();
  await clock.runUntil(1200);
  await expect(button(page, "0.5×")).toHaveAttribute("aria-pressed", "true");
  await clock.start(0.5);
  for (const [seconds, key] of [
    [3.07, "f"],
    [4, "j"],
    [5.1, "k"],
  ] as const) {
    await clock.at(seconds);
    await page.keyboard.press(key);
  }
  await clock.at(6.1);
  await expectFigures(page, { Perfect: "2", Good: "1", Miss: "0" });
  await expect(page.locator(".results")).toContainText("Full Combo · 0.5×");
});

test("a hit plays the chart's own sound, or else the player's", async ({ chartd, devices }) => {
  const notes = [note("tap", 1, { hitsound: "Bell.wav" }), note("tap", 2)];
  const id = await chartd.upload(packageOf([line({ notes })], { files: { "bell.wav": wav(2) } }));
  const page = await devices.phone();
  await page.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (...values) {
      document.title += ` ${this.buffer?.duration}s`;
      start.apply(this, values);
    };
    // The test's clock leaps ahead of the audio clock, which would pass for one that is frozen.
    Object.defineProperty(BaseAudioContext.prototype, "currentTime", {
      get: () => performance.now() / 1000 + Math.random() / 1e6,
    });
  });
  const hand = await OwnClock.install(page);
  await page.goto(`/#/practice/${id}`);
  await hand.start();
  await expect(page).toHaveTitle(/ 60s/);
  await hand.tap(1);
  await expect(page).toHaveTitle(/ 2s/);
  await expect(page).not.toHaveTitle(/ 0\.12s/);
  await hand.tap(2);
  await expect(page).toHaveTitle(/ 0\.12s/);
});

test.describe(() => {
  test.use({ flags: ["--demo"] });

  test("autoplay of the demo scores 1,000,000", async ({ chartd, devices }) => {
    const { chart } = await chartd.json<{ chart: { notes: number; music_seconds: number } }>(
      "/api/v1/charts/current",
    );
    const page = await devices.phone();
    const clock = await OwnClock.install(page);
    await page.goto("/#/autoplay/current");
    await clock.start();
    await clock.at(chart.music_seconds + 0.1);
    await expect(page.locator(".results .score")).toHaveText("1000000");
    await expect(page.locator(".results .rank")).toHaveText("φ");
    await expectFigures(page, { Perfect: `${chart.notes}`, Accuracy: "100.00%" });
  });
});
