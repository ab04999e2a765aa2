import type { Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { button, expect, joinRoom, stage, test } from "./support/fixtures";
import { line, note, packageOf } from "./support/packages";

const MARKUP = `<img src=x onerror="throw 1">`;
const named = (name: string) => packageOf([line({ notes: [note("tap", 1)] })], { meta: { name } });

/** A phone on plain http is kept awake by a video. The title tells when one plays. */
async function noticeVideos(page: Page): Promise<void> {
  await page.addInitScript(() => {
    const { play } = HTMLMediaElement.prototype;
    HTMLMediaElement.prototype.play = function () {
      return play.call(this).then(() => void (document.title = "a video is playing"));
    };
  });
}

test("the library follows uploads, searches, and speaks Chinese", async ({ chartd, devices }) => {
  const page = await devices.phone(undefined, { viewport: { width: 360, height: 640 } });
  const response = await page.goto("/");
  expect(response?.headers()["content-security-policy"]).toMatch(
    /^default-src 'none'; script-src 'self';/,
  );
  const title = page.getByRole("heading", { level: 1 });
  await expect(title).toHaveText("No chart yet");

  await chartd.upload(named("Older song"));
  await expect(title).toHaveText("Older song");
  await chartd.upload(named(MARKUP));
  await expect(title).toHaveText(MARKUP);

  for (const viewport of [
    { width: 360, height: 640 },
    { width: 667, height: 340 },
  ]) {
    await page.setViewportSize(viewport);
    for (const link of await page.locator(".featured a").all())
      await expect(link).toBeInViewport({ ratio: 1 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
  }

  const rows = page.getByRole("list", { name: "All charts" }).getByRole("link");
  await expect(rows).toHaveCount(2);
  const search = page.getByRole("searchbox");
  await search.fill("z");
  await expect(page.getByText("Nothing found.")).toBeVisible();
  // The empty answer stays while the next is on its way, and must not pass for an empty library.
  await page.route("**/charts?limit=*", () => undefined);
  await Promise.all([page.waitForRequest("**/charts?limit=*"), search.clear()]);
  await expect(search).toBeVisible();
  await page.unrouteAll();
  await search.fill("older");
  await expect(rows).toHaveCount(1);
  await rows.tap();
  await expect(title).toHaveText("Older song");

  await button(page, "中").tap();
  await page.reload();
  await expect(page.getByRole("link", { name: "单人练习" })).toBeVisible();
});

test("the host's library and desk fit a narrow phone", async ({ chartd, devices }) => {
  await chartd.upload(named("Song"));
  const page = await devices.desk();
  await page.setViewportSize({ width: 320, height: 568 });
  const widthOfPage = () => page.evaluate(() => document.documentElement.scrollWidth);
  expect(await widthOfPage()).toBe(320);
  await page.goto("/");
  await expect(page.getByRole("link", { name: "Host's desk" })).toBeVisible();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Song");
  expect(await widthOfPage()).toBe(320);
});

test.describe("with a guest code", () => {
  test.use({ flags: ["--guest-code", "open sesame"] });

  test("links and play carry the code, and a page without it says so", async ({
    chartd,
    devices,
  }) => {
    const bytes = named("Guarded");
    const id = await chartd.upload(bytes);
    const page = await devices.phone();
    await page.goto("/");
    await expect(page.getByRole("alert")).toContainText("guest code");
    await page.goto("/#/room");
    await expect(page.locator(".menu").getByRole("alert")).toContainText("guest code");
    await page.goto("/#/desk");
    await expect(page.getByLabel("Token")).toBeVisible();

    await page.goto("/?code=open%20sesame");
    const original = page.getByRole("group", { name: "Original" });
    const download = page.waitForEvent("download");
    await original.getByRole("link", { name: "Download" }).tap();
    expect(readFileSync(await (await download).path()).equals(bytes)).toBe(true);
    const source = `${chartd.origin}/api/v1/charts/${id}/phira.pez?code=open+sesame`;
    await expect(
      page.getByRole("group", { name: "Phira-ready" }).getByRole("link", { name: "Open in Phira" }),
    ).toHaveAttribute("href", `phira://import?src=${encodeURIComponent(source)}`);

    await page.getByRole("link", { name: /^Play\b/ }).tap();
    await expect(stage(page)).toHaveAttribute("data-chart", id);
    await expect(page.locator(".notices li")).toHaveCount(0);
  });
});

test("a member's name stays text, and Ready keeps the phone awake", async ({ chartd, devices }) => {
  await chartd.upload(named("Song"));
  const page = await devices.phone(MARKUP);
  await noticeVideos(page);
  await joinRoom(page);
  await expect(page.getByRole("list", { name: "Players" })).toContainText(`${MARKUP}Ready`);
  await expect(page).toHaveTitle("a video is playing");
});

test("Autoplay starts by itself and keeps the phone awake", async ({ chartd, devices }) => {
  await chartd.upload(named("Song"));
  const page = await devices.phone();
  await noticeVideos(page);
  await page.goto("/");
  await page.getByRole("link", { name: "Autoplay" }).tap();
  await expect(stage(page)).toHaveAttribute("data-phase", "playing");
  await expect(page).toHaveTitle("a video is playing");
});
