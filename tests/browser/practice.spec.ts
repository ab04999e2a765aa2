import { button, expect, stage, test } from "./support/fixtures";
import { OwnClock } from "./support/own_clock";
import { line, note, packageOf } from "./support/packages";

test("a loop can be begun in one pause, and ended in the next", async ({ chartd, devices }) => {
  const id = await chartd.upload(packageOf([line()]));
  const page = await devices.phone();
  const clock = await OwnClock.install(page);
  await page.goto(`/#/practice/${id}`);
  await button(page, "Loop from here").tap();
  await clock.start();
  await clock.at(5);
  await button(page, "Pause").tap();
  await clock.at(5.2);
  await button(page, "Loop to here").tap();
  await clock.at(5.4);
  await expect(button(page, "End loop 0:00.0–0:05.0")).toBeVisible();
});

test("Space resumes after a seek, and pauses without pressing a button", async ({
  chartd,
  devices,
}) => {
  const id = await chartd.upload(packageOf([line()], { seconds: 600 }));
  const page = await devices.phone(undefined, { hasTouch: false, isMobile: false });
  await page.goto(`/#/practice/${id}`);
  const slider = page.getByRole("slider", { name: "Position" });
  await slider.fill("20");
  await expect(stage(page)).toHaveAttribute("data-position", "20");
  await expect(button(page, "Resume")).toBeEnabled();
  await slider.press("Space");
  await expect(stage(page)).toHaveAttribute("data-phase", "playing");

  await button(page, "Mark this place").click();
  await page.keyboard.press("Space");
  await expect(stage(page)).toHaveAttribute("data-phase", "paused");
  await expect(page.getByPlaceholder("What is wrong here?")).toHaveCount(1);
});

test("practice begins again after the song has ended", async ({ chartd, devices }) => {
  const id = await chartd.upload(packageOf([line({ notes: [note("tap", 1)] })], { seconds: 2 }));
  const page = await devices.phone();
  const clock = await OwnClock.install(page);
  await page.goto(`/#/practice/${id}`);
  await clock.start();
  await clock.at(2.5);
  await button(page, "Play again").tap();
  await clock.at(3);
  await expect(stage(page)).toHaveAttribute("data-phase", "counting");
});
