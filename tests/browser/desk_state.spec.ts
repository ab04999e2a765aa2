// The desk tells what is so now: while a chart loads, after a drop, and about revisions.

import type { Page } from "@playwright/test";
import { join } from "node:path";
import type { Chartd } from "./support/chartd";
import { button, expect, stage, test } from "./support/fixtures";
import { chartJson, event, line, note } from "./support/packages";
import { packageFiles, packageOf, writeFolder } from "./support/packages";

const OVERLAP = { speedEvents: [event(0, 3, 5), event(2, 4, 8)] };
const song = (name: string, { seconds = 5, x = 0 } = {}) =>
  packageOf([line({ notes: [note("tap", 1, { positionX: x })] }, OVERLAP)], {
    seconds,
    meta: { name },
  });
const title = (page: Page) => page.getByRole("heading", { level: 1 });
const currentName = async (chartd: Chartd) =>
  (await chartd.json<{ name: string }>("/api/v1/charts/current")).name;

/** Drags a real file or folder from the disk onto the page. */
async function dropPath(page: Page, path: string): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 150, data });
}

test("the title and the findings wait for neither the table nor the music", async ({
  chartd,
  devices,
}) => {
  const first = await chartd.upload(song("First"));
  const desk = await devices.desk();
  await expect(stage(desk)).toHaveAttribute("data-chart", first);
  await desk.route(/\/(blobs|tables)\//, () => undefined);
  await chartd.upload(song("Second", { seconds: 9 }));
  await expect(title(desk)).toHaveText("Second");
  await expect(desk.locator(".seek time").last()).toHaveText("0:09");
  await expect(desk.locator("canvas")).toBeHidden();

  await desk.reload({ waitUntil: "commit" });
  await expect(desk.getByRole("tabpanel")).toContainText("event-overlap");
  await expect(title(desk)).toHaveText("Second");
  await expect(stage(desk)).not.toHaveAttribute("data-chart");

  await desk.route("**/api/v1/charts/*", () => undefined);
  await desk.reload({ waitUntil: "commit" });
  await expect(desk.locator(".seek time").last()).toHaveText("0:09");
  await expect(title(desk)).toHaveText("Loading…");
  await expect(desk.getByRole("tabpanel")).toHaveText("Loading…");
});

test("a folder is taken, a slow drop is cancelled, and old news goes away", async ({
  chartd,
  devices,
}) => {
  const folder = join(chartd.folder, "我的谱面");
  const lines = [line({ Texture: "贴图/线.gif", notes: [note("tap", 1)] })];
  const files = packageFiles(chartJson(lines, { name: "From a folder" }), 5);
  writeFolder(folder, { ...files, "AutoSave_1.json": "{" });
  writeFolder(join(folder, "贴图"), { "线.gif": files["cover.gif"] });
  writeFolder(chartd.folder, { "slow.pez": song("Slow") });
  const desk = await devices.desk();

  await desk.route("**/test.pez*", () => undefined);
  const request = desk.waitForRequest("**/test.pez*");
  await dropPath(desk, join(chartd.folder, "slow.pez"));
  await request;
  await Promise.all([desk.waitForEvent("requestfailed"), button(desk, "Cancel").click()]);
  await expect(desk.locator(".uploader")).not.toContainText("slow.pez");
  await desk.unrouteAll();

  await dropPath(desk, folder);
  const news = desk.getByText("我的谱面 is now the current chart.");
  await expect(news).toBeVisible();
  expect(await currentName(chartd)).toBe("From a folder");
  const stored = await chartd.json<{ files: { name: string }[] }>("/api/v1/charts/current");
  expect(stored.files.map(({ name }) => name).sort()).toEqual(
    [...Object.keys(files), "贴图/线.gif"].sort(),
  );

  await chartd.upload(song("Another"));
  await expect(news).toBeHidden();
});

test("the Library tab pins, warns before a deletion, and survives a reload", async ({
  chartd,
  devices,
}) => {
  const older = await chartd.upload(song("Older"));
  await chartd.upload(song("Newer"));
  const desk = await devices.desk();
  await desk.getByRole("tab", { name: "Library" }).click();
  const row = (name: string) => desk.getByRole("tabpanel").locator("li", { hasText: name });
  const questionOf = async (name: string): Promise<string> => {
    let question = "";
    desk.once("dialog", (dialog) => {
      question = dialog.message();
      void dialog.dismiss();
    });
    await row(name).getByRole("button", { name: "Delete" }).click();
    return question;
  };
  expect(await questionOf("Older")).not.toMatch(/pinned|current/);
  expect(await questionOf("Newer")).toContain("This is the current chart");

  await row("Older").getByRole("button", { name: /^Pin/ }).click();
  await expect(row("Older")).toContainText("Pinned");
  expect(await chartd.json(`/api/v1/charts/${older}`)).toMatchObject({ pinned: true });
  await desk.reload();
  await expect(row("Older")).toContainText("Pinned");
  expect(await questionOf("Older")).toContain("It is pinned");
});

test("Go to this revision loads it, also under By hand and in a room with its own chart", async ({
  chartd,
  devices,
}) => {
  const first = await chartd.upload(song("Song"));
  const second = await chartd.upload(song("Song", { x: 50 }));
  const desk = await devices.desk();
  await button(desk, "By hand").click();
  await expect(button(desk, "By hand")).toHaveAttribute("aria-pressed", "true");
  await desk.getByRole("tab", { name: "Revisions" }).click();
  const row = (name: string) => desk.locator(".revisions > ul > li", { hasText: name });
  const goTo = (name: string) =>
    row(name).getByRole("button", { name: "Go to this revision" }).click();
  await goTo("rev 1");
  await expect(stage(desk)).toHaveAttribute("data-chart", first);

  const third = await chartd.upload(song("Song", { x: 99 }));
  await expect(row("rev 3")).toContainText("Waiting");
  await goTo("rev 3");
  await expect(stage(desk)).toHaveAttribute("data-chart", third);

  await chartd.fetch("PUT", "/api/v1/rooms/side", { chart: first });
  await desk.goto("/?room=side#/desk");
  await goTo("rev 2");
  await expect(stage(desk)).toHaveAttribute("data-chart", second);
  expect(await chartd.json("/api/v1/charts")).toMatchObject({ current: third });
});
