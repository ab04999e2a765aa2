import type { Locator } from "@playwright/test";
import { button, expect, loseHeadStart, stage, test } from "./support/fixtures";
import { OwnClock } from "./support/own_clock";
import { line, note, packageOf } from "./support/packages";

const SONG = packageOf([line({ notes: [note("tap", 1)] })], { seconds: 5 });

const boxOf = (locator: Locator) => locator.evaluate((part) => part.getBoundingClientRect());

test("a chart that cannot be loaded says why, also once its music has arrived", async ({
  chartd,
  devices,
}) => {
  await chartd.upload(SONG);
  const { music } = await chartd.json<{ music: { sha256: string } }>("/api/v1/charts/current");
  const page = await devices.phone();
  await page.addInitScript(() => {
    const { decodeAudioData } = BaseAudioContext.prototype;
    BaseAudioContext.prototype.decodeAudioData = function (bytes) {
      document.title = "the music has arrived";
      return decodeAudioData.call(this, bytes);
    };
  });
  const error = { code: "internal-error", message: "No table today." };
  let hasTable = false;
  await page.route("**/app/tables/**", (route) =>
    hasTable ? route.continue() : route.fulfill({ status: 500, json: { error } }),
  );
  await loseHeadStart(page);
  await page.route(`**/blobs/${music.sha256}`, async (route) => {
    if (!hasTable) await page.getByRole("alert").waitFor();
    await route.continue();
  });
  await page.goto("/#/room");
  await expect(page).toHaveTitle("the music has arrived");
  await expect(page.getByRole("alert")).toContainText(error.message);
  hasTable = true;
  await button(page, "Try again").tap();
  await expect(button(page, "Ready")).toBeVisible();
});

test("a room that is missing or out of reach says so, until it is there", async ({
  chartd,
  devices,
}) => {
  await chartd.upload(SONG);
  const page = await devices.phone();
  await page.goto("/?room=attic#/room");
  await expect(page.getByRole("alert")).toContainText("no such room");
  await chartd.stop();
  await expect(page.getByRole("alert")).toContainText("cannot be reached");
  await chartd.start();
  await chartd.fetch("PUT", "/api/v1/rooms/attic", { chart: "current" });
  await expect(button(page, "Ready")).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);

  await chartd.stop();
  await expect(page.getByRole("alert")).toContainText("cannot be reached");
  await chartd.start();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a browser with no WebGL is told so, clear of the menu's buttons", async ({
  chartd,
  devices,
}) => {
  await chartd.upload(SONG);
  const page = await devices.phone();
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    Object.assign(HTMLCanvasElement.prototype, {
      getContext(this: HTMLCanvasElement, kind: string, options: object) {
        return kind.startsWith("webgl") ? null : getContext.call(this, kind, options);
      },
    });
  });
  await page.goto("/#/room");
  await expect(page.getByRole("alert")).toContainText("no WebGL");
  const { y: readyTop } = await boxOf(button(page, "Ready"));
  const { y, height } = await boxOf(page.getByRole("alert"));
  expect(y + height).toBeLessThan(readyTop);
});

test("a link to a chart that is gone leads on to the others", async ({ chartd, devices }) => {
  await chartd.upload(SONG);
  const page = await devices.phone();
  await page.goto(`/#/chart/${"0".repeat(64)}`);
  await expect(page.getByRole("alert")).toHaveText(
    "This chart is not in the library. It may have been deleted.",
  );
  await page.getByRole("list", { name: "All charts" }).getByRole("link").tap();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Test");
});

test("Autoplay waits in the menu when a file is missing", async ({ chartd, devices }) => {
  await chartd.upload(packageOf([line({ Texture: "gone.png" })]));
  const page = await devices.phone();
  const clock = await OwnClock.install(page);
  await page.goto("/");
  await page.getByRole("link", { name: "Autoplay" }).tap();
  await button(page, "Start").tap({ trial: true });
  await clock.runUntil(2000);
  await expect(stage(page)).toHaveAttribute("data-phase", "paused");
  await expect(page.locator(".notices")).toContainText("gone.png");
});
