// What the library and the settings keep when their screen goes away, and what they tell.

import type { Page } from "@playwright/test";
import { button, expect, stage, test } from "./support/fixtures";
import { line, note, packageOf } from "./support/packages";

const named = (name: string, charter = "Charter") =>
  packageOf([line({ notes: [note("tap", 1)] })], { seconds: 2, meta: { name, charter } });
const UPRIGHT = { viewport: { width: 360, height: 640 } };
const title = (page: Page) => page.getByRole("heading", { level: 1 });
const rowsOf = (page: Page) => page.getByRole("list", { name: "All charts" }).getByRole("link");
const scrollOf = (page: Page) => page.evaluate(() => Math.round(window.scrollY));

test("the library keeps its search, pages and place across Back, Practice and a reload", async ({
  chartd,
  devices,
}) => {
  for (let i = 0; i < 30; i++) await chartd.upload(named(`Étude ${i}`, "Ночь"));
  await chartd.upload(named("Other"));
  const page = await devices.phone("Guest", UPRIGHT);
  await page.goto("/");
  const words = "ночь\u3000éTUDE";
  await page.getByRole("searchbox").fill(words);
  await expect(rowsOf(page).first()).toContainText("Étude 29");
  await button(page, "Show more").tap();
  await expect(rowsOf(page)).toHaveCount(30);
  const row = rowsOf(page).nth(25);
  await row.scrollIntoViewIfNeeded();
  const place = await scrollOf(page);
  expect(place).toBeGreaterThan(1500);
  const expectAsLeft = async (): Promise<void> => {
    await expect(title(page)).toHaveText("Other");
    await expect(page.getByRole("searchbox")).toHaveValue(words);
    await expect(rowsOf(page)).toHaveCount(30);
    await expect.poll(() => scrollOf(page)).toBe(place);
  };

  await row.tap();
  await expect(title(page)).toHaveText("Étude 4");
  await expect(title(page)).toBeInViewport();
  await page.goBack();
  await expectAsLeft();

  await row.tap();
  await expect(title(page)).toHaveText("Étude 4");
  await page.getByRole("link", { name: "Practice" }).tap();
  await expect(stage(page)).toHaveAttribute("data-chart", /./);
  await page.locator('.menu a[href="#/"]').first().tap();
  await expectAsLeft();

  await page.reload();
  await expectAsLeft();
});

test("a link to a chart has Play while that is current, and says which download to take", async ({
  chartd,
  devices,
}) => {
  const id = await chartd.upload(named("Song"));
  const page = await devices.phone("Guest", UPRIGHT);
  await page.goto(`/#/chart/${id}`);
  const play = page.getByRole("link", { name: /^Play\b/ });
  await expect(play).toBeVisible();
  await expect(page.getByRole("group", { name: "Phira-ready" })).toContainText("Take this one");
  await expect(page.getByText("needs Phira 0.8.3")).toBeVisible();
  for (const link of await page.locator(".packages a").all())
    expect((await link.boundingBox())?.height).toBeGreaterThanOrEqual(44);
  await expect(page.getByRole("note")).toHaveCount(0);

  await chartd.upload(named("Newer"));
  await expect(play).toHaveCount(0);
  await expect(title(page)).toHaveText("Song");
});

test("Back closes the calibration and then the settings, and keeps the page", async ({
  chartd,
  devices,
}) => {
  await chartd.upload(named("Older"));
  await chartd.upload(named("Newer"));
  const page = await devices.phone("Guest");
  await page.goto("/");
  await rowsOf(page).last().tap();
  await expect(title(page)).toHaveText("Older");
  const dialog = page.getByRole("dialog");
  await button(page, "Settings").tap();
  await button(page, "Calibrate").tap();
  await page.goBack();
  await expect(dialog).toHaveAccessibleName("Settings");
  await page.goBack();
  await expect(dialog).toBeHidden();
  await expect(title(page)).toHaveText("Older");

  // A dialog that is closed by hand leaves nothing for Back to step through.
  await button(page, "Settings").tap();
  await button(page, "Calibrate").tap();
  await button(page, "Close").tap();
  await page.waitForFunction(() => !history.state.dialogs);
  await page.goBack();
  await expect(title(page)).toHaveText("Newer");
});

test("in WeChat, the page says how to get to the real browser", async ({ devices }) => {
  const userAgent = "Mozilla/5.0 (iPhone) AppleWebKit/605.1.15 Mobile MicroMessenger/8.0.50";
  const page = await devices.phone("Guest", { userAgent });
  const response = await page.goto("/");
  await expect(page.getByRole("note")).toContainText("Open in Browser");
  // Safari 15.4 looks here for where a worker may come from.
  expect(response?.headers()["content-security-policy"]).toContain("child-src 'self'");
});
