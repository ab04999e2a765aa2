import { button, expect, test } from "./support/fixtures";
import { OwnClock } from "./support/own_clock";

test("tapping along finds both offsets, and the device remembers them", async ({ devices }) => {
  const page = await devices.phone();
  const clock = await OwnClock.install(page);
  await page.goto("/");
  await button(page, "Settings").tap();
  await button(page, "Calibrate").tap();

  const tapAlong = async (lateMs: number): Promise<void> => {
    await button(page, "Start").tap();
    const began = await page.evaluate(() => window.ownClockMs);
    for (let beat = 1; beat <= 12; beat++) {
      await clock.runUntil(began + 1000 * beat + lateMs + 15 * ((beat % 3) - 1));
      await page.locator(".pad").tap();
    }
    await expect(page.locator(".pad")).toContainText(`Your taps land at +${lateMs} ms`);
  };
  await tapAlong(180);
  await button(page, "By eye").tap();
  await tapAlong(40);
  await expect(page.locator(".pad")).toContainText("The sound offset went from +180 to +140 ms");

  await page.reload();
  await page.getByRole("dialog").getByRole("button", { name: "Settings" }).tap();
  await expect(page.getByRole("status", { name: "Sound offset" })).toHaveText("+140 ms");
  await expect(page.getByRole("status", { name: "Touch offset" })).toHaveText("+40 ms");

  await button(page, "Calibrate").tap();
  await tapAlong(620);
  await expect(page.locator(".pad")).toContainText(
    "at most 500 ms. The sound offset is now +500 ms",
  );
});
