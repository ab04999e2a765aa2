// The sound in a room, as a real PulseAudio plays and records it.

import type { Page } from "@playwright/test";
import { median } from "../bench/statistics";
import { button, expect } from "../support/fixtures";
import { clickPackage, clicksIn, lagsMs } from "./clicks";
import { test } from "./sound_room";

const HIDDEN_DELAYS_MS = [0, 37, 180];
const MOST_APART_MS = 3;
/** More than twice the longest delay, so that no click is taken for its neighbour. */
const CLICK_INTERVAL = 0.4;
/** On a busy machine the sound stutters. The desk then says so, and its user tries again. */
const MOST_TRIES = 10;

const TUNE = "Tune phones by microphone";

/** Presses the button until the desk has nothing to complain of. */
async function tune(desk: Page, phones: Page[]): Promise<void> {
  for (let tries = 1; ; tries++) {
    await button(desk, TUNE).click();
    await expect(desk.getByText("Listening")).toBeVisible();
    await expect(button(desk, TUNE)).toBeVisible();
    for (const phone of phones) await expect(phone.getByText("Keep quiet")).toBeHidden();
    const notices = await Promise.all(phones.map((phone) => phone.locator(".menu").innerText()));
    const faults = await desk.locator(".room-sound").getByRole("alert").allInnerTexts();
    if (faults.length === 0 && notices.every((text) => text.includes("Tuned by"))) return;
    console.log(await desk.locator(".room-sound").innerText());
    expect(tries, "tries").toBeLessThan(MOST_TRIES);
  }
}

test("phones with hidden delays are tuned, and one speaker plays for all", async ({
  chartd,
  soundRoom,
}) => {
  await chartd.upload(clickPackage(60, CLICK_INTERVAL));
  const phones: Page[] = [];
  for (const ms of HIDDEN_DELAYS_MS) phones.push(await soundRoom.phone(`Late ${ms}`, ms));
  const desk = await soundRoom.desk();

  /** Each device's clicks while the room plays. The desk is the last. */
  const listen = async (seconds: number): Promise<number[][]> => {
    await chartd.control({ action: "play" });
    for (const phone of phones) await expect(phone.locator(".hud")).toBeVisible();
    const channels = await soundRoom.record(seconds);
    await chartd.control({ action: "pause" });
    return channels.map(clicksIn);
  };
  /** The median, since a busy machine now and then drops a piece of one browser's sound. */
  const lagsBehindFirst = (devices: number[][]): number[] =>
    devices.map((clicks) => median(lagsMs(devices[0], clicks)));

  await test.step("before the tuning, they make an echo", async () => {
    const lags = lagsBehindFirst((await listen(3)).slice(0, phones.length));
    lags.forEach((lag, i) => expect(Math.abs(lag - HIDDEN_DELAYS_MS[i])).toBeLessThan(18));
  });

  await test.step("after it, they sound together with the desk", async () => {
    await tune(desk, phones);
    await expect(desk.getByText("Tuned", { exact: true })).toHaveCount(phones.length);
    await button(desk, "Sound on this device").click();
    const lags = lagsBehindFirst(await listen(6));
    console.log(`Behind the first phone: ${lags.map((ms) => ms.toFixed(2)).join(", ")} ms`);
    expect(Math.max(...lags) - Math.min(...lags)).toBeLessThan(MOST_APART_MS);
  });

  await test.step("with one speaker, only the desk and the headphones have music", async () => {
    await button(desk, "Only this desk").click();
    await button(phones[2], "Also in my headphones").click();
    const devices = await listen(2);
    expect(devices.map((clicks) => clicks.length > 0)).toEqual([false, false, true, true]);
  });
});
