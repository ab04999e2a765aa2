import type { Page } from "@playwright/test";
import { once } from "node:events";
import { createServer } from "node:http";
import type { Chartd } from "./support/chartd";
import {
  button,
  expect,
  HEAD_START,
  joinRoom,
  loseHeadStart,
  PHONE,
  stage,
  test,
} from "./support/fixtures";
import { findClicks, intactTracks, notePlayedMusic, oddTracks } from "./support/mp3";
import { packageWithMp3, withHeader, worstErrorMs } from "./support/mp3";
import { line, note, packageOf, wav } from "./support/packages";

const MOST_ERROR_MS = 2;

function requestsOf(page: Page, pattern: RegExp): string[] {
  const urls: string[] = [];
  page.on("request", (request) => pattern.test(request.url()) && urls.push(request.url()));
  return urls;
}

/** The page gets no music until the returned function is called. */
async function holdMusic(page: Page, chartd: Chartd): Promise<() => void> {
  let send = (): void => undefined;
  const isSent = new Promise<void>((resolve) => (send = resolve));
  await loseHeadStart(page);
  await page.route(`**/blobs/${await chartd.musicHash()}`, async (route) => {
    await isSent;
    await route.continue();
  });
  return send;
}

async function roomSeconds(chartd: Chartd): Promise<number | undefined> {
  type Room = { timeline: { segments: { stop_at: number }[] } };
  return (await chartd.json<Room>("/api/v1/rooms/main")).timeline.segments.at(-1)?.stop_at;
}

/** Starts the chart in Practice, and finds the clicks in the music that is played. */
async function playedClicks(page: Page, id: string): Promise<number[]> {
  await page.goto(`/#/practice/${id}`);
  await expect(stage(page)).toHaveAttribute("data-chart", id);
  await page.evaluate(() => (window.playedMusic = undefined));
  // The run-up from here is music, where a start from the top would first count in.
  await page.getByRole("slider").fill("4");
  await button(page, /^(Start|Resume)$/).tap();
  await page.waitForFunction(() => window.playedMusic);
  return page.evaluate(findClicks, null);
}

/** Makes the browser's decoder give `change` of what it really finds in an MP3. */
async function alterMp3Decoder(page: Page, change: "late" | "early" | "short" | "none") {
  await page.addInitScript((change) => {
    const { decodeAudioData } = BaseAudioContext.prototype;
    BaseAudioContext.prototype.decodeAudioData = async function (bytes) {
      const isMp3 = new Uint8Array(bytes)[0] === 0xff;
      const sound = await decodeAudioData.call(this, bytes);
      if (!isMp3) return sound;
      if (change === "none") throw new DOMException("no decoder", "EncodingError");
      for (const samples of [0, 1].map((channel) => sound.getChannelData(channel))) {
        if (change === "late") samples.copyWithin(2112, 0);
        if (change === "early") samples.copyWithin(0, 576);
        if (change === "short") samples.fill(0, samples.length / 2);
      }
      return sound;
    };
  }, change);
}

test("the chart is shown before its music, and the room waits for that", async ({
  chartd,
  devices,
}) => {
  const id = await chartd.upload(packageOf([line({ notes: [note("tap", 1)] })]));
  const page = await devices.phone("Ann");
  const sendMusic = await holdMusic(page, chartd);
  let tries = 0;
  await page.route(`**/blobs/${await chartd.musicHash()}`, (route) =>
    ++tries === 1 ? route.abort() : route.fallback(),
  );
  const wholeFiles = requestsOf(page, /\/blobs\//);

  await page.goto("/#/room");
  await expect(stage(page)).toHaveAttribute("data-chart", id);
  await expect(page.getByText("Loading the music…")).toBeVisible();
  await expect.poll(() => tries, "a lost download is tried again").toBe(2);
  await button(page, "Ready").tap();
  await button(page, "Start together").tap();
  await expect(page.locator(".waiting")).toContainText("Ann");

  await page.getByRole("link", { name: /library/i }).tap();
  await page.getByRole("link", { name: "Practice" }).tap();
  await expect(button(page, "Start")).toBeDisabled();
  sendMusic();
  await expect(button(page, "Start")).toBeEnabled();
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  expect(wholeFiles, "only the music, and no full cover").toHaveLength(2);
});

for (const [way, viewport] of Object.entries({
  sideways: PHONE,
  upright: { width: PHONE.height, height: PHONE.width },
})) {
  test(`Ready stays under the finger when the music arrives, ${way}`, async ({
    chartd,
    devices,
  }) => {
    await chartd.upload(packageOf([line()]));
    const page = await devices.phone("Ann", { viewport });
    const sendMusic = await holdMusic(page, chartd);
    await page.goto("/#/room");
    const loading = page.getByText("Loading the music…");
    await expect(loading).toBeInViewport({ ratio: 1 });
    await expect(page.locator(".members")).toContainText("Ann");
    await page.evaluate(() => document.fonts.ready);
    const place = await button(page, "Ready").boundingBox();

    sendMusic();
    await expect(loading).toBeHidden();
    expect(await button(page, "Ready").boundingBox()).toEqual(place);
  });
}

test("the room's music is asked for before the app has arrived, and only once", async ({
  chartd,
  devices,
}) => {
  await chartd.upload(packageOf([line()], { seconds: 5 }));
  const page = await devices.phone("Ann");
  const music = requestsOf(page, /\/blobs\//);
  const begun = page.waitForResponse(/\/blobs\//);
  await page.route("**/assets/main-*.js", (route) => begun.then(() => route.continue()));
  await page.goto("/#/room", { waitUntil: "commit" });
  await expect(button(page, "Ready")).toBeVisible();
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  expect(music).toHaveLength(1);
});

test("a head start on music that the room has left is not played", async ({ chartd, devices }) => {
  await chartd.upload(packageOf([line()], { seconds: 5 }));
  const page = await devices.phone("Ann");
  const music = requestsOf(page, /\/blobs\//);
  const hashes = [await chartd.musicHash()];
  const replaced = page.waitForResponse(/\/blobs\//).then(async () => {
    await chartd.upload(packageOf([line()], { seconds: 6 }));
    hashes.push(await chartd.musicHash());
    await expect.poll(() => roomSeconds(chartd)).toBe(6);
  });
  await page.route("**/assets/main-*.js", (route) => replaced.then(() => route.continue()));
  await page.goto("/#/room", { waitUntil: "commit" });
  await expect(button(page, "Ready")).toBeVisible();
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  expect(music.map((url) => url.split("/").at(-1))).toEqual(hashes);
});

test("only the desk fetches the desk's code, and says if it cannot", async ({
  chartd,
  devices,
}) => {
  await chartd.upload(packageOf([line()], { seconds: 5 }));
  const page = await devices.phone("Ann");
  const deskCode = requestsOf(page, /\/assets\/desk-/);
  await joinRoom(page);
  expect(deskCode).toEqual([]);

  await page.route("**/assets/desk-*", (route) => route.abort(), { times: 1 });
  await page.goto("/#/desk");
  await button(page, "Try again").tap();
  await expect(page.getByLabel(/token/i)).toBeVisible();
});

test("the music of a chart that is replaced is not fetched to its end", async ({
  chartd,
  devices,
}) => {
  await chartd.upload(packageOf([line()], { seconds: 5 }));
  const page = await devices.phone("Ann");
  for (const music of [HEAD_START, "**/blobs/*"]) await page.route(music, () => undefined);
  const begun = requestsOf(page, /\/blobs\/|\/music$/);
  const ended: string[] = [];
  page.on("requestfailed", (request) => ended.push(request.url()));
  await page.goto("/#/room", { waitUntil: "commit" });
  // The first is the head start, which the app gives up since it has no answer.
  for (const count of [2, 3]) {
    await expect.poll(() => begun.length, { intervals: [10] }).toBe(count);
    const id = await chartd.upload(packageOf([line()], { seconds: 5 + count }));
    await expect(stage(page)).toHaveAttribute("data-chart", id);
    await expect.poll(() => ended).toEqual(begun.slice(0, count));
  }
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("an MP3 is sent as it is, and its clicks keep to the timeline", async ({
  chartd,
  devices,
}) => {
  const page = await devices.phone("Ann");
  await page.addInitScript(notePlayedMusic);
  const decodings = requestsOf(page, /\/app\/sounds\//);
  for (const { name, file, clicks } of intactTracks()) {
    const played = await playedClicks(page, await chartd.upload(packageWithMp3(file)));
    expect(worstErrorMs(played, clicks), name).toBeLessThan(MOST_ERROR_MS);
  }
  expect(decodings).toEqual([]);

  for (const { name, file, isDamaged } of oddTracks()) {
    decodings.length = 0;
    const played = await playedClicks(page, await chartd.upload(packageWithMp3(file)));
    if (!isDamaged) expect(decodings, name).toEqual([]);
    const due = await page.evaluate(findClicks, `/app/sounds/${await chartd.musicHash()}`);
    expect(worstErrorMs(played, due), name).toBeLessThan(MOST_ERROR_MS);
  }
});

test("another decoder's shift is removed, and only one that fails gets the server's audio", async ({
  chartd,
  devices,
}) => {
  const { file, clicks } = withHeader();
  const id = await chartd.upload(packageWithMp3(file));
  const decodingsNeeded = { late: 0, early: 0, short: 1, none: 1 };
  for (const change of ["late", "early", "short", "none"] as const) {
    const page = await devices.phone("Ann");
    await page.addInitScript(notePlayedMusic);
    await alterMp3Decoder(page, change);
    const decodings = requestsOf(page, /\/app\/sounds\//);
    expect(worstErrorMs(await playedClicks(page, id), clicks), change).toBeLessThan(MOST_ERROR_MS);
    expect(decodings, change).toHaveLength(decodingsNeeded[change]);
    await page.close();
  }
});

test("a decoding that an earlier version left in the browser is not played", async ({
  chartd,
  devices,
}) => {
  const { file, clicks } = withHeader();
  const id = await chartd.upload(packageWithMp3(file));
  const address = `/app/sounds/${await chartd.musicHash()}`;
  const page = await devices.phone("Ann");
  await page.addInitScript(notePlayedMusic);
  await alterMp3Decoder(page, "none");
  const cachedBytes = () =>
    page.evaluate(async (address) => (await (await fetch(address)).blob()).size, address);

  await chartd.stop();
  const cutShort = wav(3);
  const earlierVersion = createServer((request, response) => {
    if (request.url !== address) return response.end("chartd");
    response.writeHead(200, { "Cache-Control": "max-age=31536000, immutable" }).end(cutShort);
  });
  await once(earlierVersion.listen(Number(new URL(chartd.origin).port), "127.0.0.1"), "listening");
  await page.goto("/healthz");
  await cachedBytes();
  earlierVersion.close().closeAllConnections();
  await chartd.start();

  expect(worstErrorMs(await playedClicks(page, id), clicks)).toBeLessThan(MOST_ERROR_MS);
  expect(await cachedBytes(), "the browser has kept it").toBe(cutShort.length);
});

test("music that nothing can decode is named, and the chart plays without it", async ({
  chartd,
  devices,
}) => {
  await chartd.upload(packageWithMp3(Buffer.from("fLaC".padEnd(100, "\0"))));
  const page = await devices.phone("Ann");
  await page.goto("/#/practice/current");
  await expect(page.locator(".notices")).toContainText("music.mp3");
  await expect(button(page, "Start")).toBeEnabled();
});
