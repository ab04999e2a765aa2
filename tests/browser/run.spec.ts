// That a run is stored, and what its result says. client/web/tests/run.test.ts has the rules.

import type { Page } from "@playwright/test";
import { button, expect, joinRoom, stage, test } from "./support/fixtures";
import { OwnClock } from "./support/own_clock";
import { line, note, packageOf } from "./support/packages";

/** A key that is held down catches every drag, however slow the machine is. */
const dragsAt = (times: number[], seconds = 600) =>
  packageOf([line({ notes: times.map((time) => note("drag", time)) })], { seconds });

const expectScore = (page: Page, score: number) =>
  expect(stage(page)).toHaveAttribute("data-score", `${score}`);

const everyTenth = (from: number) => Array.from({ length: 20 }, (_, i) => from + i / 10);

test("a score outlives a reload, the library, a restart, a revision and another judging", async ({
  chartd,
  devices,
}) => {
  await chartd.upload(dragsAt([...everyTenth(1), 590]));
  const page = await devices.phone("Runner");
  await joinRoom(page);
  await page.keyboard.down("f");
  await button(page, "Start together").tap();
  await expect
    .poll(async () => Number(await stage(page).getAttribute("data-position")))
    .toBeGreaterThan(3.5);
  await button(page, "Pause").tap();
  await expect(stage(page)).toHaveAttribute("data-phase", "paused");
  const score = Number(await stage(page).getAttribute("data-score"));
  expect(score).toBeGreaterThan(0);

  await page.reload();
  await expectScore(page, score);
  await page.getByRole("link", { name: "Back to the library" }).tap();
  await page.getByRole("link", { name: /^Play\b/ }).tap();
  await expectScore(page, score);

  await chartd.stop();
  await expect(page.getByText("Reconnecting…")).toBeVisible();
  await chartd.start();
  await expect(page.locator(".members li")).toHaveText([new RegExp(`Runner.*${score}`)]);

  await chartd.upload(dragsAt([591, ...everyTenth(1)]));
  await expect(page.locator("header .revision")).toHaveText("rev 2");
  await button(page, "Settings").tap();
  await button(page, "Strict").tap();
  await button(page, "Close").tap();
  await chartd.control({ action: "seek", position: 600 });
  await expect(page.locator(".results .headline .score")).toHaveText(`0${score}`);
  await expect(page.locator(".results")).toContainText(/rev 1.*of 21 notes played/);
  await expect(page.locator(".results .rank")).toHaveText("φ");
});

test("practice is taken up where it was left, and stays paused on a seek after its end", async ({
  chartd,
  devices,
}) => {
  const notes = [1, 2].map((time) => note("tap", time));
  const id = await chartd.upload(packageOf([line({ notes })], { seconds: 3 }));
  const page = await devices.phone();
  const hand = await OwnClock.install(page);
  await page.goto(`/#/practice/${id}`);
  await hand.start();
  await hand.tap(1);
  await hand.at(1.5);
  await page.reload();
  await expectScore(page, 500_000);
  await button(page, "Autoplay").tap();
  await button(page, "Resume").tap();
  await hand.runUntil(7000);
  await expect(page.locator(".headline p")).toHaveText("1000000Partly autoplay · All Perfect");

  await button(page, "Menu").tap();
  await page.getByRole("slider", { name: "Position" }).fill("1.5");
  await hand.runUntil(8000);
  await expect(stage(page)).toHaveAttribute("data-position", "1.5");
  await button(page, "Resume").tap();
  await hand.runUntil(8500);
  await expect(stage(page)).toHaveAttribute("data-phase", "counting");
});

test("touches that the system cancels are explained, and their misses are not recorded", async ({
  chartd,
  devices,
}) => {
  const notes = [note("hold", 1, { until: 3 }), note("tap", 6)];
  const id = await chartd.upload(packageOf([line({ notes })], { seconds: 7 }));
  const page = await devices.phone();
  const hand = await OwnClock.install(page);
  await page.goto(`/#/practice/${id}`);
  await hand.start();
  await hand.touch(1, 0, 0, 0);
  await hand.touch(1.5, 400, 0, 1);
  await hand.cancelAll(2);
  await expect(page.getByText(/A system gesture took your touches/)).toBeVisible();
  await hand.tap(6);
  await hand.at(7.1);
  const playtest = () => chartd.json<object>(`/api/v1/charts/${id}/playtest`);
  await expect.poll(playtest).toMatchObject({ results: 1, hardest: [] });
});

test("the first play asks for a name and offers calibration, and the next does not", async ({
  chartd,
  devices,
}) => {
  const id = await chartd.upload(packageOf([line()]));
  const page = await devices.phone();
  const clock = await OwnClock.install(page);
  await page.goto(`/#/practice/${id}`);
  await page.getByLabel("What is your name?").fill("Ann");
  await button(page, "Calibrate this one").tap();
  await expect(page.getByRole("dialog", { name: "Calibration" })).toBeVisible();
  await button(page, "Close").tap();
  await clock.start();
  await page.goto("/#/room");
  await expect(page.locator(".members .own")).toContainText("Ann");
  await expect(page.locator(".introduction")).toHaveCount(0);
});

test("every mark takes a comment, and marks and a half-set loop stay with their chart", async ({
  chartd,
  devices,
}) => {
  const first = await chartd.upload(dragsAt([590]));
  const page = await devices.phone();
  await joinRoom(page);
  await chartd.control({ action: "play" });
  for (let i = 0; i < 5; i++) await button(page, "Mark this place").tap();
  await button(page, "Pause").tap();
  const comments = page.getByPlaceholder("What is wrong here?");
  await expect(comments).toHaveCount(5);
  await comments.last().fill("The first");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Comment sent")).toBeVisible();
  await button(page, "Loop from here").tap();
  await expect(button(page, "Loop to here")).toBeVisible();

  await chartd.upload(packageOf([line()], { meta: { name: "Another" } }));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Another");
  await expect(button(page, "Loop from here")).toBeVisible();
  await expect(comments).toHaveCount(0);
  await chartd.fetch("PUT", "/api/v1/rooms/main", { chart: first });
  await page.reload();
  await expect(comments.last()).toHaveValue("The first");
});
