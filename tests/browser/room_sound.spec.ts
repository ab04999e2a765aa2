// One speaker, and all of a tuning but the sound itself, which engines/tuning.engines.ts records.

import type { Page } from "@playwright/test";
import { type Chartd, TOKEN } from "./support/chartd";
import { button, expect, joinRoom, remember, test } from "./support/fixtures";
import { line, note, packageOf } from "./support/packages";

const TUNE = "Tune phones by microphone";
const ROOM = "/api/v1/rooms/main";
const SONG = packageOf([line({ notes: [note("tap", 30)] })]);

const stored = (page: Page, key: string) =>
  page.evaluate((name) => JSON.parse(localStorage.getItem(`chartd.${name}`) ?? "null"), key);

const phoneRow = (desk: Page) => desk.getByRole("list", { name: "Phones" }).getByRole("listitem");

async function readyToTune(chartd: Chartd, phone: Page): Promise<void> {
  await expect(phone.locator(".menu header .sync:not(.syncing, .offline)")).toBeVisible();
  await expect
    .poll(async () => (await chartd.json<{ members: { state: string }[] }>(ROOM)).members[0]?.state)
    .toBe("ready");
}

/** Is the host of a tuning that has this result. The phone plays its turn for real. */
async function tuneBy(chartd: Chartd, phone: Page, result: object): Promise<void> {
  await readyToTune(chartd, phone);
  const { id, turns } = await (await chartd.fetch("POST", `${ROOM}/tuning`)).json();
  await expect(phone.getByText("Keep quiet")).toBeVisible();
  await expect
    .poll(async () => (await chartd.json<{ server_us: number }>("/api/v1/time")).server_us, {
      intervals: [100],
    })
    .toBeGreaterThan(turns[2].rising_us);
  const results = [{ member: turns[1].member, ...result }];
  await chartd.fetch("POST", `${ROOM}/tuning/results`, { id, results });
  await expect(phone.getByText("Keep quiet")).toBeHidden();
}

/** A phone that is too busy to play on time says so, and changes nothing. Then the host tries again. */
async function tuneUntilPlayed(chartd: Chartd, phone: Page, result: object): Promise<void> {
  await expect(async () => {
    await tuneBy(chartd, phone, result);
    expect(await phone.getByText(/missed its turn|stuttered/).count()).toBe(0);
  }).toPass();
}

test("with one speaker a phone is ready without the music, until it wants it", async ({
  chartd,
  devices,
}) => {
  const id = await chartd.upload(SONG);
  const { music } = await chartd.json<{ music: { sha256: string } }>(`/api/v1/charts/${id}`);
  const desk = await devices.desk();
  await button(desk, "Only this desk").click();
  await expect(desk.getByText("Keep this page open")).toBeVisible();

  const phone = await devices.phone("Mei");
  const downloads: string[] = [];
  phone.on("request", (request) => request.url().includes(music.sha256) && downloads.push(""));
  await joinRoom(phone);
  await expect(phone.getByText("The host's speaker plays the music")).toBeVisible();
  await expect(desk.getByRole("list", { name: "Players" })).toContainText("Ready");
  expect(downloads).toHaveLength(0);

  await button(phone, "Also in my headphones").tap();
  await expect.poll(() => downloads).toHaveLength(1);

  await desk.reload();
  await expect(button(desk, "Only this desk")).toHaveAttribute("aria-pressed", "true");
  await button(desk, "Turn the sound on").click();
  await expect(button(desk, "Turn the sound on")).toBeHidden();
  await button(desk, "Every device").click();
  await expect(phone.getByText("The host's speaker plays the music")).toBeHidden();
});

test("a phone keeps its result, says so, and can undo it", async ({ chartd, devices }) => {
  await chartd.upload(SONG);
  const desk = await devices.desk();
  const phone = await devices.phone("Mei");
  await joinRoom(phone);
  await phone.getByRole("button", { name: "Settings" }).tap();
  await button(phone, "Sound offset +5 ms").tap();
  await button(phone, "Close").tap();
  await expect(phoneRow(desk)).toHaveText("MeiNot tuned");
  await expect(button(desk, TUNE)).toBeDisabled();
  await expect(desk.getByText("open the desk on the PC that runs chartd")).toBeVisible();

  await tuneUntilPlayed(chartd, phone, { outcome: "unheard" });
  await expect(phone.getByText("Turn its volume up, and take off headphones")).toBeVisible();
  await expect(phoneRow(desk)).toHaveText("MeiNot heard");
  expect(await stored(phone, "audioOffsetMs")).toBe(5);

  await tuneUntilPlayed(chartd, phone, { outcome: "tuned", offset_us: 180_240 });
  await expect(phone.getByText("the sound offset is +180 ms")).toBeVisible();
  await phone.reload();
  await button(phone, "Settings").tap();
  await expect(phoneRow(desk)).toHaveText("MeiTuned");
  expect(await stored(phone, "audioOffsetMs")).toBe(180.2);
  expect(await stored(phone, "hasCalibrated")).toBe(true);

  await button(phone, "Undo").tap();
  await expect(phoneRow(desk)).toHaveText("MeiNot tuned");
  expect(await stored(phone, "audioOffsetMs")).toBe(5);
  expect(await stored(phone, "hasCalibrated")).toBe(false);
});

/** A microphone that fails with the error in `window.refusal`, or else hears only silence. */
function fakeMicrophone(): void {
  const page = window as unknown as { refusal?: string; asked: unknown; track: MediaStreamTrack };
  navigator.mediaDevices.getUserMedia = async (constraints) => {
    if (page.refusal) throw new DOMException("", page.refusal);
    const context = new AudioContext();
    const output = context.createMediaStreamDestination();
    const silence = new ConstantSourceNode(context, { offset: 0 });
    silence.connect(output);
    silence.start();
    page.asked = constraints;
    page.track = output.stream.getAudioTracks()[0];
    return output.stream;
  };
}

test("the desk says why it cannot tune, and lets go of the microphone", async ({
  chartd,
  devices,
  page: desk,
}) => {
  await chartd.upload(SONG);
  const phone = await devices.phone("Mei");
  await remember(phone, { audioOffsetMs: 20 });
  await desk.setViewportSize({ width: 820, height: 440 });
  await desk.addInitScript(fakeMicrophone);
  await desk.goto(`${chartd.localOrigin}/#token=${TOKEN}`);
  await expect(desk.getByText("Tap Ready on each one first")).toBeVisible();
  await joinRoom(phone);
  const sentBytes: number[] = [];
  desk.on("request", (request) => sentBytes.push(request.postDataBuffer()?.length ?? 0));
  const press = async (refusal: string): Promise<void> => {
    await desk.evaluate(`window.refusal = "${refusal}"`);
    await button(desk, TUNE).click();
  };
  const expectReleased = () =>
    expect.poll(() => desk.evaluate("window.track.readyState")).toBe("ended");

  for (const [refusal, words] of [
    ["NotAllowedError", "The microphone was refused"],
    ["NotFoundError", "No microphone was found"],
    ["NotReadableError", "Another program may be using it"],
  ]) {
    await press(refusal);
    await expect(desk.getByRole("alert")).toContainText(words);
  }

  await press("");
  await expect(desk.getByRole("alert")).toContainText(/did not hear this PC's speaker|stuttered/);
  await expectReleased();
  expect(await desk.evaluate("window.asked")).toEqual({
    audio: { echoCancellation: false, noiseSuppression: false, autoGainControl: false },
  });
  await expect(phone.getByText("Keep quiet")).toBeHidden();

  await press("");
  await expect(phone.getByText("Keep quiet")).toBeVisible();
  await chartd.control({ action: "play" });
  await expect(desk.getByRole("alert")).toContainText("The room started to play");
  await expectReleased();
  await expect(desk.getByText("Pause the room to tune")).toBeVisible();

  expect(await stored(phone, "audioOffsetMs")).toBe(20);
  expect(Math.max(...sentBytes)).toBeLessThan(100);
});
