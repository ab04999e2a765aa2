// The browser asks for English, so these show that the server follows the page and not the browser.

import { button, expect, remember, test } from "./support/fixtures";
import { line, note, packageOf } from "./support/packages";

const CHINESE = /\p{Script=Han}/u;
const SONG = packageOf([line({ notes: [note("tap", 1)] })], { seconds: 5 });

test("a refusal over the WebSocket follows the language, and the member stays", async ({
  chartd,
  devices,
}) => {
  await chartd.upload(SONG);
  await chartd.fetch("PUT", "/api/v1/rooms/main", { locked: true });
  const page = await devices.phone("Left");
  await page.goto("/#/room");
  await button(page, "Ready").tap();
  const members = async () =>
    (await chartd.json<{ members: { member: string }[] }>("/api/v1/rooms/main")).members;
  await expect(page.locator(".members .own")).toContainText("Ready");
  const [{ member }] = await members();
  const tryToStart = async (): Promise<void> => {
    await page.evaluate(() => (document.activeElement as HTMLElement).blur());
    await page.keyboard.press("Space");
  };
  await tryToStart();
  await expect(page.locator(".toasts")).toContainText("locked this room");

  await button(page, "Settings").tap();
  const reconnection = page.waitForEvent("websocket");
  await button(page, "简体中文").tap();
  await (await reconnection).waitForEvent("framereceived");
  await page.keyboard.press("Escape");
  await tryToStart();
  await expect(page.locator(".toasts")).toContainText("锁定");
  await expect.poll(members).toMatchObject([{ member, connected: true, state: "ready" }]);
});

test("a refused package's findings follow the language", async ({ devices }) => {
  const desk = await devices.desk();
  const buffer = Buffer.from(packageOf([], { files: { "chart.json": '{"judgeLineList": [' } }));
  await desk.locator(".drop input").setInputFiles({ name: "bad.pez", mimeType: "", buffer });
  const message = desk.locator(".uploader .findings .lines > span:not(.chips)").first();
  const english = await message.innerText();
  expect(english).not.toMatch(CHINESE);
  await button(desk, "中").click();
  await expect(message).toHaveText(CHINESE);
  await button(desk, "EN").click();
  await expect(message).toHaveText(english);
});

test.describe("with a low limit on uploads", () => {
  test.use({ flags: ["--max-upload-bytes", "2000"] });

  test("an error over HTTP follows the language", async ({ devices }) => {
    const desk = await devices.desk();
    await remember(desk, { language: "zh" });
    await desk.reload();
    const buffer = Buffer.alloc(3000);
    await desk.locator(".drop input").setInputFiles({ name: "big.pez", mimeType: "", buffer });
    const alert = desk.locator(".uploader").getByRole("alert");
    await expect(alert).toContainText("max_upload_bytes");
    await expect(alert).toHaveText(CHINESE);
    await button(desk, "EN").click();
    await expect(alert).toContainText("max_upload_bytes");
    await expect(alert).not.toHaveText(CHINESE);
  });
});

test("the player's reason for a chart that it cannot load follows the language", async ({
  chartd,
  devices,
}) => {
  await chartd.upload(SONG);
  const page = await devices.phone();
  // The real server refuses this speed model, in the language that the request asks for.
  await page.route("**/app/tables/**", (route) =>
    route.continue({ url: route.request().url().replace("=auto", "=unknown") }),
  );
  await page.goto("/#/room");
  await expect(page.getByRole("alert").locator("p")).toContainText("speed_model");
  await expect(page.getByRole("alert").locator("p")).not.toHaveText(CHINESE);
  await button(page, "Settings").tap();
  await button(page, "简体中文").tap();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("alert").locator("p")).toHaveText(CHINESE);
});
