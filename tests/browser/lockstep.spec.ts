import type { Page } from "@playwright/test";
import { button, expect, joinRoom, positionOf, stage, test } from "./support/fixtures";
import { line, note, packageOf } from "./support/packages";

const LONG_SONG = packageOf([line({ notes: [note("tap", 590)] })], { seconds: 600 });

async function expectAll(pages: Page[], attribute: string, value: string | RegExp): Promise<void> {
  for (const page of pages) await expect(stage(page)).toHaveAttribute(attribute, value);
}

/** Counts the stretched chunks that the page plays, which are the sounds that last 0.51 s. */
async function countStretchedChunks(page: Page): Promise<() => Promise<number>> {
  await page.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (...values) {
      if (this.buffer?.length === 24_480)
        sessionStorage.chunks = Number(sessionStorage.chunks ?? 0) + 1;
      start.apply(this, values);
    };
  });
  return () => page.evaluate(() => Number(sessionStorage.chunks ?? 0));
}

test("a desk and two phones play, slow down, pause and resume together", async ({
  chartd,
  devices,
}) => {
  const desk = await devices.desk();
  await desk
    .locator("input[type=file]")
    .setInputFiles({ name: "test.pez", mimeType: "", buffer: Buffer.from(LONG_SONG) });
  await expect(desk.getByText("test.pez is now the current chart.")).toBeVisible();

  const phones = [await devices.phone("First"), await devices.phone("Second")];
  const [first, second] = phones;
  const all = [desk, ...phones];
  const stretchedChunks = await countStretchedChunks(first);
  await joinRoom(first);
  expect(await first.evaluate(() => window.isSecureContext)).toBe(false);
  await second.goto("/#/room");
  await expect(
    desk.getByRole("list", { name: "Players" }).getByRole("listitem").filter({ hasText: "Second" }),
  ).toContainText(/Not ready.*±[\d.]+ ms/);

  await button(first, "Start together").tap();
  await expect(first.getByText("Waiting for 1 player…")).toBeVisible();
  await button(second, "Ready").tap();
  await expectAll(all, "data-phase", "playing");

  await button(desk, "0.25×").click();
  for (const phone of phones) await expect(phone.locator(".hud")).toContainText("0.25×");
  await expect.poll(stretchedChunks).toBeGreaterThan(2);

  const expectSameStop = async (): Promise<number> => {
    await expectAll(all, "data-phase", "paused");
    const room = await chartd.json<{ timeline: { segments: { position: number }[] } }>(
      "/api/v1/rooms/main",
    );
    const { position } = room.timeline.segments[room.timeline.segments.length - 1];
    await expectAll(all, "data-position", `${position}`);
    await expectAll(all, "data-step", `${Math.floor(60 * position + 1e-9)}`);
    return position;
  };
  await button(first, "Pause").tap();
  const firstStop = await expectSameStop();
  expect(firstStop).toBeGreaterThan(0);

  // The menu's clock runs on unscaled time, while the game stands still.
  const pauseClock = second.locator(".pause-clock");
  await expect(pauseClock).toContainText("Paused by First");
  await expect(pauseClock).not.toHaveText(await pauseClock.innerText());
  expect(await positionOf(second)).toBe(firstStop);

  await button(second, "Resume").tap();
  await expectAll(all, "data-phase", "playing");
  await button(desk, "Pause").click();
  expect(await expectSameStop()).toBeGreaterThan(firstStop);
});

test("seek, loop and lock act on a phone, which rejoins in place after a drop-out", async ({
  chartd,
  devices,
}) => {
  await chartd.upload(LONG_SONG);
  const desk = await devices.desk();
  const phone = await devices.phone("Guest");
  await joinRoom(phone);

  await phone.getByRole("slider", { name: "Position" }).fill("20");
  await expectAll([desk, phone], "data-position", "20");
  await button(desk, "Loop from here").click();
  await desk.getByRole("slider", { name: "Position" }).fill("22");
  await expectAll([desk, phone], "data-position", "22");
  await button(desk, "Loop to here").click();
  await expect(button(phone, "End loop 0:20.0–0:22.0")).toBeVisible();
  await expectAll([desk, phone], "data-position", "20");

  await button(desk, "Lock").click();
  await expect(phone.getByText("The host starts the song…")).toBeVisible();
  await expect(button(phone, "0.5×")).toBeDisabled();

  await chartd.stop();
  await expect(phone.getByText("Reconnecting…")).toBeVisible();
  await chartd.start();
  await chartd.control({ action: "seek", position: 300 });
  await chartd.control({ action: "play" });
  await expectAll([desk, phone], "data-phase", "playing");
  await expect.poll(() => positionOf(phone)).toBeGreaterThan(300);
  await expect(desk.getByRole("list", { name: "Players" }).getByRole("listitem")).toHaveText([
    /Guest.*Playing/,
  ]);
});

test("one who joins after the song has ended gets the lobby, and no result", async ({
  chartd,
  devices,
}) => {
  await chartd.upload(LONG_SONG);
  await chartd.control({ action: "seek", position: 600 });
  const phone = await devices.phone();
  await joinRoom(phone);
  await expect(stage(phone)).toHaveAttribute("data-phase", "ended");
  await button(phone, "Start together").tap();
  await expect(stage(phone)).toHaveAttribute("data-phase", "playing");
  expect(await positionOf(phone)).toBeLessThan(100);
});
