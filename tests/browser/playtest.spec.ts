import { readFileSync } from "node:fs";
import { button, expect, stage, test } from "./support/fixtures";
import { OwnClock } from "./support/own_clock";
import { line, note, packageOf } from "./support/packages";

const TIMES = [1, 2, 3, 4, 5, 6, 7];
const MISSED = [3, 6];
const COMMENT = "<b>看不清</b>";

test("three players' misses, timing and marks reach the desk", async ({ chartd, devices }) => {
  // The file's order is not the order in time, and a fake note takes a number too.
  const notes = [
    note("tap", 2.5, { isFake: 1 }),
    ...[...TIMES].reverse().map((time) => note("tap", time)),
  ];
  const id = await chartd.upload(packageOf([line(), line({ notes })], { seconds: 10 }));
  const recorded = async () =>
    (await chartd.json<{ results: number }>(`/api/v1/charts/${id}/playtest`)).results;

  for (const [i, name] of ["One", "Two", "=Three"].entries()) {
    const page = await devices.phone(name);
    const hand = await OwnClock.install(page);
    await page.goto(`/#/practice/${id}`);
    // The first answer is lost on its way back, so those results are sent twice.
    await page.route(
      "**/results?*",
      async (route) => {
        await chartd.fetch("POST", `/api/v1/charts/${id}/results`, route.request().postDataJSON());
        await route.abort();
      },
      { times: 1 },
    );
    await hand.start();
    for (const time of TIMES.filter((time) => !MISSED.includes(time))) await hand.tap(time + 0.03);
    await hand.at(8);
    if (i === 0) await button(page, "Mark this place").tap();
    await hand.at(10.1);
    if (i === 0) {
      await page.getByPlaceholder("What is wrong here?").fill(COMMENT);
      await page.keyboard.press("Enter");
      await expect(page.getByText("Comment sent")).toBeVisible();
    }
    await expect.poll(recorded).toBe(TIMES.length * (i + 1));
    await page.close();
  }

  await chartd.stop();
  await chartd.start();
  const desk = await devices.desk();
  await desk.getByRole("tab", { name: "Playtest" }).click();
  const missed = desk.getByRole("list", { name: "Trouble spots" }).locator(".missed-notes li");
  // The later one is the worse spot, since it also has the mark.
  await expect(missed).toHaveText(
    [...MISSED].reverse().map((beat) => new RegExp(`Line 1 · beat ${beat}\\b.*missed 3 of 3`)),
  );
  await expect(desk.getByRole("region", { name: "From the players" })).toContainText(
    "Everyone hits about 30 ms late.In chart.json, change META.offset from 0 to 30.",
  );
  await expect(desk.getByText("median +30 ms")).toHaveCount(3);
  await expect(desk.getByRole("list", { name: "Marks" })).toContainText(COMMENT);
  await expect(desk.locator('.heat-map [title$="missed 3 of 3"]')).toHaveCount(2);

  const download = desk.waitForEvent("download");
  await desk.getByRole("link", { name: "CSV" }).click();
  expect(readFileSync(await (await download).path(), "utf8")).toContain("'=Three");

  await button(desk, "Loop this place for the room").last().click();
  await expect(button(desk, "End loop 0:01.0–0:04.5")).toBeVisible();
  await expect(stage(desk)).toHaveAttribute("data-phase", "playing");
});

test("the desk shows a live score", async ({ chartd, devices }) => {
  const notes = Array.from({ length: 200 }, (_, i) => note("drag", 1 + i / 4));
  await chartd.upload(packageOf([line({ notes })]));
  const desk = await devices.desk();
  const page = await devices.phone("Runner");
  await page.goto("/#/room");
  await button(page, "Ready").tap();
  await page.keyboard.down("f");
  await chartd.control({ action: "play" });
  await expect(desk.getByRole("list", { name: "Players" })).toContainText(/RunnerPlaying\d{7}×\d+/);
});

test("the playtest shows and keeps up, though each answer takes longer than its refresh", async ({
  chartd,
  devices,
}) => {
  const path = `/api/v1/charts/${await chartd.upload(packageOf([line()]))}`;
  const desk = await devices.desk();
  await desk.route("**/playtest?*", async (route) => {
    const json = await chartd.json(`${path}/playtest${new URL(route.request().url()).search}`);
    await new Promise((resolve) => setTimeout(resolve, 3500));
    await route.fulfill({ json });
  });
  await desk.getByRole("tab", { name: "Playtest" }).click();
  await expect(desk.getByText("Nobody has played this chart yet")).toBeVisible();
  await chartd.fetch("POST", `${path}/marks`, { mark: "1", player: "Late", position: 2 });
  await expect(desk.getByRole("list", { name: "Marks" })).toContainText("Late");
  await desk.unrouteAll({ behavior: "ignoreErrors" });
});
