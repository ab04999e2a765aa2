// What a phone says while its room has ended, waits, is locked or is out of reach.

import { button, expect, joinRoom, stage, test } from "./support/fixtures";
import { line, note, packageOf } from "./support/packages";

const DRAGS = Array.from({ length: 100 }, (_, i) => note("drag", 0.5 + i / 2));
const SONG = packageOf([line({ notes: DRAGS })], { seconds: 600 });

test("results stay through a seek and a leaver, and Play again says who is awaited", async ({
  chartd,
  devices,
}) => {
  await chartd.upload(SONG);
  const [ann, bo] = [await devices.phone("Ann"), await devices.phone("Bo")];
  for (const phone of [ann, bo]) {
    await joinRoom(phone);
    await phone.keyboard.down("f");
  }
  await chartd.control({ action: "play" });
  for (const phone of [ann, bo]) await expect(stage(phone)).not.toHaveAttribute("data-score", "0");
  await chartd.control({ action: "seek", position: 600 });
  const ranking = ann.getByRole("list", { name: "Ranking" }).getByRole("listitem");
  await expect(ranking).toHaveCount(2);
  const result = await ann.locator(".headline").innerText();

  await bo.getByRole("link", { name: "Library" }).tap();
  await expect(ranking.filter({ hasText: "Bo" })).toHaveText(/^BoAway\d{7}$/);
  await bo.getByRole("link", { name: /^Play\b/ }).tap();
  await button(ann, "Play again").tap();
  await expect(ann.getByText("Waiting for 1 player… Bo")).toBeVisible();
  await expect(bo.getByText("The others are waiting for you.")).toBeVisible();
  await button(ann, "Cancel").tap();

  await button(bo, "Menu").tap();
  await button(bo, "0.5×").tap();
  await expect(ann.getByText("Bo set the rate to 0.5×")).toBeVisible();
  await bo.getByRole("slider", { name: "Position" }).fill("20");
  await expect(ann.getByText("Bo jumped to 0:20.0")).toBeVisible();
  await expect(stage(ann)).toHaveAttribute("data-phase", "paused");
  expect(await ann.locator(".headline").innerText()).toBe(result);
  await expect(ranking).toHaveCount(2);
  await button(ann, "Resume").tap();
  await expect(stage(ann)).toHaveAttribute("data-phase", "counting");
});

test("a double tap on Ready starts nothing, and a lock and a pause say what they are", async ({
  chartd,
  devices,
}) => {
  await chartd.upload(SONG);
  const page = await devices.phone("host");
  const actions: string[] = [];
  page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => actions.push(JSON.parse(`${payload}`).action)),
  );
  await page.goto("/#/room");
  await button(page, "Ready").evaluate(async (ready: HTMLElement) => {
    const row = ready.parentElement;
    ready.click();
    await new Promise((resolve) => setTimeout(resolve));
    row?.querySelector<HTMLElement>(".primary")?.click();
  });
  await expect(button(page, "Start together")).toBeEnabled();
  expect(actions).not.toContain("ready_check");
  await expect(page.locator(".members li")).toHaveText([/^host \(guest\)Ready/]);

  await chartd.control({ action: "play" });
  await expect(stage(page)).toHaveAttribute("data-phase", "playing");
  await chartd.fetch("PUT", "/api/v1/rooms/main", { locked: true });
  await expect(page.locator(".toasts")).toContainText("The room is locked.");
  await chartd.control({ action: "pause" });
  await expect(page.locator(".lock-notice")).toContainText("Only the host can pause");
  await expect(page.locator(".pause-clock")).toHaveText(/Paused by Host +· \d+ s ago/);
});

test("a phone that is cut off opens its menu, and says why", async ({ chartd, devices }) => {
  await chartd.upload(SONG);
  await chartd.fetch("PUT", "/api/v1/rooms/side", {});
  const page = await devices.phone();
  await page.goto("/?room=side#/room");
  await button(page, "Ready").tap();
  await button(page, "Start together").tap();
  await expect(stage(page)).toHaveAttribute("data-phase", "playing");

  await chartd.stop();
  await button(page, "Pause").tap();
  await expect(page.getByRole("alert")).toContainText("cannot be reached");
  await button(page, "Back to the game").tap();
  await chartd.start();
  await expect(stage(page)).toHaveAttribute("data-phase", "paused");
  await button(page, "Resume").tap();
  await expect(stage(page)).toHaveAttribute("data-phase", "playing");

  await chartd.fetch("DELETE", "/api/v1/rooms/side");
  await expect(page.getByRole("alert")).toContainText("no such room");
  await expect(page.getByRole("link", { name: "Back to the library" })).toBeVisible();
});

test.describe("with a guest code", () => {
  test.use({ flags: ["--guest-code", "tiger lily"] });

  test("a missing code and a wrong one are told apart, and can be typed", async ({
    chartd,
    devices,
  }) => {
    await chartd.upload(SONG);
    const page = await devices.phone();
    await page.goto("/#/room");
    await expect(page.getByRole("alert")).toContainText("needs a guest code");
    await page.getByLabel("Guest code").fill("tiger");
    await button(page, "Join").tap();
    await expect(page.getByRole("alert")).toContainText("This guest code is wrong.");
    await page.getByLabel("Guest code").fill("tiger lily");
    await button(page, "Join").tap();
    await expect(button(page, "Ready")).toBeVisible();
  });
});
