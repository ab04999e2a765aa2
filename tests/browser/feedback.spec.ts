// Feedback outlives a save: spots, marks, dismissed findings and retests at the desk.

import type { Page } from "@playwright/test";
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Chartd } from "./support/chartd";
import { button, expect, joinRoom, stage, test } from "./support/fixtures";
import { OwnClock } from "./support/own_clock";
import { event, line, note, packageOf, steady } from "./support/packages";
import { SOURCE_DIR } from "./support/places";

const TIMES = [3, 9, 15, 21, 27, 33, 39];
const MISSED = [9, 21];
const COMMENT = "<b>看不清</b>";

const bareLine = () => line({ Name: "New" }, { moveYEvents: steady(200) });
const tab = (desk: Page, name: string) => desk.getByRole("tab", { name }).click();
const itemsOf = (desk: Page, name: string) =>
  desk.getByRole("list", { name, exact: true }).locator("> li");

async function roomSegment(chartd: Chartd): Promise<object | undefined> {
  const room = await chartd.json<{ timeline: { segments: object[] } }>("/api/v1/rooms/main");
  return room.timeline.segments.at(-1);
}

test("spots and a comment outlive a save, and a retest shows the change before and after", async ({
  chartd,
  devices,
}) => {
  const song = (drags: number[], inFront: object[]) => {
    const notes = TIMES.map((time) => note(drags.includes(time) ? "drag" : "tap", time));
    return packageOf([...inFront, line({ notes })], { seconds: 42 });
  };
  const first = await chartd.upload(song([], []));
  const phones: Page[] = [];
  for (const name of ["Ann", "Bo"]) {
    const page = await devices.phone(name);
    const hand = await OwnClock.install(page);
    await page.goto(`/#/practice/${first}`);
    await hand.start();
    for (const time of TIMES.filter((time) => !MISSED.includes(time))) {
      await hand.tap(time);
      if (name === "Ann" && time === 27) await button(page, "Mark this place").tap();
    }
    await hand.at(42.1);
    if (name === "Ann") {
      await page.getByPlaceholder("What is wrong here?").fill(COMMENT);
      await page.keyboard.press("Enter");
      await expect(page.getByText("Comment sent")).toBeVisible();
    }
    await expect
      .poll(() => chartd.json(`/api/v1/charts/${first}/playtest`))
      .toMatchObject({ results: TIMES.length * (phones.length + 1) });
    // The same device, with the real clock that a room needs.
    phones.push(await page.context().newPage());
    await page.close();
  }

  const desk = await devices.desk();
  await tab(desk, "Playtest");
  const spotAt = (beat: number) =>
    itemsOf(desk, "Trouble spots").filter({ hasText: new RegExp(`beats? ${beat}:0/1`) });
  const commented = itemsOf(desk, "Trouble spots").filter({ hasText: COMMENT });
  await expect(spotAt(21)).toContainText(/Line 0 · beat 21:0\/1 · tap missed 2 of 2/);

  await test.step("a save mends a missed note and another, and inserts a line", async () => {
    await chartd.upload(song([9, 33], [bareLine()]));
    await expect(spotAt(21)).toContainText(/Line 1 · beat 21:0\/1 · tap missed 2 of 2/);
    await expect(spotAt(21)).toContainText("Missed by Ann, Bo");
    await expect(commented).toContainText(/Line 1 · beats 26.*Ann 0:27.0 · beat 27:0\/1rev 1/);
    await expect(spotAt(9)).toContainText("Before missed 2 of 2 After not played yet");
    await expect(desk.locator(".basis")).toContainText("10 results carried over from rev 1");

    await tab(desk, "Revisions");
    const diff = desk.getByRole("region", { name: "Changes" });
    await expect(diff).toContainText("Lines with new numbers: 0 → 1");
    await expect(diff).toContainText(/addedlineLine 0/);
    await expect(diff).toContainText(/changednoteLine 1 \(was line 0\) · beat 9:0\/1/);
    await expect(itemsOf(desk, "Revisions")).toHaveText([/In the room/, /played, 2 runs/]);
    await tab(desk, "Playtest");
  });

  await test.step("the retest takes both phones through the two passages", async () => {
    for (const phone of phones) {
      await joinRoom(phone);
      await phone.keyboard.down("f");
    }
    await button(desk, "Retest the changes").click();
    await expect(button(desk, "Stop the retest")).toBeVisible();
    // The held key hits the drags. But a run is sent only if something was pressed during it.
    for (const phone of phones) {
      await expect(stage(phone)).toHaveAttribute("data-phase", /counting|playing/);
      await phone.keyboard.press("j");
    }
    await expect(itemsOf(desk, "Changed passages")).toHaveText([
      /Line 1 · beat 9:0\/1 Before missed 2 of 2 After missed 0 of 2/,
      /Line 1 · beat 33:0\/1 Before missed 0 of 2 After missed 0 of 2/,
    ]);
    await expect(button(desk, "Stop the retest")).toHaveCount(0);
    await expect.poll(() => roomSegment(chartd)).toMatchObject({ paused: true });
    await expect(spotAt(9)).toContainText("Before missed 2 of 2 After missed 0 of 2");
    // The notes between the passages were skipped, and not missed again.
    await expect(spotAt(21)).toContainText("missed 2 of 2");
  });

  await test.step("the host answers and resolves, and the phone is told", async () => {
    const mark = itemsOf(desk, "Marks");
    await mark.getByRole("button", { name: "Answer" }).click();
    await desk.getByLabel("Your answer").fill("<i>Better?</i>");
    await desk.keyboard.press("Enter");
    await expect(phones[0].locator(".own-marks")).toContainText("Host <i>Better?</i>");
    await phones[0].getByLabel("Your answer").fill("Yes");
    await button(phones[0], "Send").tap();
    await expect(mark).toContainText("Ann Yes");
    await mark.getByRole("button", { name: "Resolve" }).click();
    await expect(phones[0].locator(".own-marks")).toContainText("Resolved");
    await expect(commented).toHaveCount(0);
    await expect(phones[1].locator(".own-marks > *")).toHaveCount(0);
  });
});

test("the host filters, marks and dismisses, and looks back without moving the room", async ({
  chartd,
  devices,
}) => {
  const speedEvents = [event(0, 45, 5), event(40, 50, 8)];
  const played = line({ notes: [note("tap", 5)] }, { speedEvents });
  const first = await chartd.upload(packageOf([played]));
  const report = (run: string, device: string, grade: string, rate: number) =>
    chartd.fetch("POST", `/api/v1/charts/${first}/results`, {
      ...{ run, device, player: "Li" },
      notes: [{ line: 0, note: 0, grade, rate }],
    });
  await report("1", "aaaa01", "miss", 1);
  await report("2", "bbbb02", "miss", 1);
  for (const lap of ["3", "4", "5"]) await report(lap, "aaaa01", "perfect", 0.25);

  const desk = await devices.desk();
  const overlap = desk.getByRole("listitem").filter({ hasText: "event-overlap" });
  await overlap.getByRole("button", { name: /^Dismiss/ }).click();
  await expect(overlap).toBeHidden();
  const second = await chartd.upload(packageOf([bareLine(), played], { meta: { offset: 2000 } }));
  await expect(stage(desk)).toHaveAttribute("data-chart", second);
  await desk.getByText("Dismissed (1)").click();
  await expect(overlap).toContainText("Line 1");
  await overlap.getByRole("button", { name: "Bring this finding back" }).click();
  await expect(overlap.getByRole("button", { name: /^Dismiss/ })).toBeVisible();

  await tab(desk, "Playtest");
  const bin = desk.locator(".heat-map button");
  await expect(bin).toHaveAttribute("title", "0:07 · missed 2 of 2");
  await expect(desk.locator(".basis")).toContainText("3 results at other rates left out");
  await desk.getByLabel("Rate of the results").selectOption("All rates");
  await expect(bin).toHaveAttribute("title", "0:07 · missed 2 of 5");
  await desk.getByLabel("Person").selectOption("Li #aaaa");
  await expect(bin).toHaveAttribute("title", "0:07 · missed 1 of 4");
  await desk.getByLabel("Person").selectOption("Everyone");

  const before = await roomSegment(chartd);
  await desk.getByLabel("Revision to show").selectOption("rev 1 · played");
  await expect(desk.getByText("These tabs show rev 1. The room stays on rev 2.")).toBeVisible();
  await expect(bin).toHaveAttribute("title", "0:05 · missed 2 of 5");
  await desk.getByLabel("Comment on the moment in the picture").fill("Too bare");
  await button(desk, "Mark 0:00.0").click();
  await button(desk, "Show the room's revision").click();
  await expect(itemsOf(desk, "Marks")).toHaveText([/Host 0:02.0 · beat 0:0\/1rev 1Too bare/]);
  expect(await roomSegment(chartd)).toEqual(before);

  desk.once("dialog", (dialog) => void dialog.accept());
  await itemsOf(desk, "Marks").getByRole("button", { name: "Delete this mark" }).click();
  await expect(itemsOf(desk, "Marks")).toHaveCount(0);
});

test("a mark made in a drop-out arrives, though its page is closed first", async ({
  chartd,
  devices,
}) => {
  const id = await chartd.upload(packageOf([line()]));
  const page = await devices.phone("Ann");
  await joinRoom(page);
  await chartd.control({ action: "play" });
  await expect(button(page, "Mark this place")).toBeVisible();
  await chartd.stop();
  await button(page, "Mark this place").tap();
  const later = await page.context().newPage();
  await page.close();
  await chartd.start();
  await later.goto("/");
  await expect
    .poll(() => chartd.json(`/api/v1/charts/${id}/marks`))
    .toMatchObject({ marks: [{ player: "Ann" }] });
});

test("the results and the mark of a format 1 folder show in its later revision", async ({
  chartd,
  devices,
}) => {
  await chartd.stop();
  const data = join(chartd.folder, "data");
  rmSync(data, { recursive: true });
  cpSync(join(SOURCE_DIR, "tests/data-folders/format-1"), data, { recursive: true });
  await chartd.start();

  const desk = await devices.desk();
  await tab(desk, "Playtest");
  await expect(desk.getByLabel("Revision to show").locator("option")).toHaveText([
    "rev 2 · In the room",
    "rev 1 · played",
  ]);
  await desk.getByLabel("Person").selectOption("Player 1");
  await expect(desk.locator('.heat-map [title$="missed 1 of 1"]')).toHaveCount(1);
  await expect(desk.locator(".timing")).toContainText("calibration unknown");
  await expect(itemsOf(desk, "Trouble spots").filter({ hasText: "看不清" })).toHaveCount(1);
  await itemsOf(desk, "Marks").getByRole("button", { name: "Resolve" }).click();
  await expect(desk.getByText("Resolved (1)")).toBeVisible();
});
