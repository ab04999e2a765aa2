import type { Page } from "@playwright/test";
import { createHash } from "node:crypto";
import { extraJson } from "./support/effects";
import { button, expect, remember, stage, test } from "./support/fixtures";
import { beat, event, type Files, line, packageOf, steady } from "./support/packages";
import { at, colorAt, expectColor, keepFrames, RED, seek } from "./support/pixels";
import { expectExactWhilePaused, expectInStep } from "./support/video_sync";
import { CODECS, countingPackage, encodeVideo, FRAMES_A_SECOND } from "./support/videos";
import { readFrames, spareTheCpu } from "./support/videos";

const grey = (level: number): number[] => [level, level, level];
const notices = (page: Page) => page.locator(".notices li");

/** A square of one second. Its top row of four is white on the left, and all the rest is grey. */
function squareVideo(codec?: string): Uint8Array {
  const pixels = Uint8Array.from({ length: 16 * FRAMES_A_SECOND }, (_, i) => (i % 16 ? 128 : 255));
  return encodeVideo(pixels, [4, 4], codec);
}

const packageWith = (videos: object[], files: Files, lines = [line({}, at(0, -440))]) =>
  packageOf(lines, { files: { ...extraJson({ videos }), ...files } });

async function comesToShow(page: Page, [x, y]: number[], color: number[]): Promise<void> {
  const distance = async (): Promise<number> =>
    Math.max(...(await colorAt(page, x, y)).map((value, i) => Math.abs(value - color[i])));
  await expect
    .poll(distance, { message: `${color} at ${x}, ${y}`, intervals: [30] })
    .toBeLessThan(8);
}

test("a video that counts its frames keeps to the room's timeline, silently", async ({
  chartd,
  devices,
}) => {
  const id = await chartd.upload(countingPackage());
  const page = await devices.phone("Ann");
  await keepFrames(page);
  await page.addInitScript(() => {
    const { play } = HTMLMediaElement.prototype;
    HTMLMediaElement.prototype.play = function () {
      if (this.src.includes("/blobs/") && !this.muted) throw new Error("a video is heard");
      return play.call(this);
    };
  });
  await page.goto("/#/room");
  await expect(stage(page)).toHaveAttribute("data-chart", id);
  await page.evaluate(spareTheCpu);
  const watch = (ms: number) => page.evaluate(readFrames, ms);
  await expectExactWhilePaused(chartd, watch);
  for (const rate of [1, 0.5]) console.table(await expectInStep(chartd, watch, rate));
});

test("scale, alpha, dim and attachment reach the screen, under the lines", async ({
  chartd,
  devices,
}) => {
  const video = (second: number, more: object) => ({
    path: "Art/v.mp4",
    time: beat(second),
    ...more,
  });
  const videos = [
    video(0, { scale: "fit" }),
    video(2, { scale: "inside" }),
    video(4, {}),
    video(6, { scale: "fit", alpha: [event(6, 7, 1, 0)], dim: 0.5 }),
    video(8, { scale: "inside", attach: { line: 1 } }),
  ];
  const carrier = line(
    { extended: { colorEvents: steady(RED) } },
    { ...at(200, 0), rotateEvents: steady(90), alphaEvents: steady(0) },
  );
  const lines = [line({}, at(0, -300)), carrier];
  const id = await chartd.upload(packageWith(videos, { "art/V.mp4": squareVideo() }, lines));
  const page = await devices.phone("Ann");
  await keepFrames(page);
  await page.goto(`/#/practice/${id}`);

  await comesToShow(page, [-500, 300], grey(255));
  await comesToShow(page, [-300, 300], grey(128));
  await expectColor(page, "the line over it", [0, -300], [254, 255, 169]);
  await seek(page, 1.5);
  await comesToShow(page, [0, 0], grey(0));
  await seek(page, 2.5);
  await comesToShow(page, [-300, 300], grey(255));
  await comesToShow(page, [-500, 300], grey(0));
  await seek(page, 4.5);
  await comesToShow(page, [-400, 400], grey(255));
  await comesToShow(page, [-500, 300], grey(128));
  await seek(page, 6.5);
  await comesToShow(page, [-500, 300], grey(64));
  await seek(page, 8.5);
  await comesToShow(page, [540, 300], RED);
  await comesToShow(page, [-140, 300], [128, 0, 0]);
  await comesToShow(page, [-300, 0], grey(0));
  await expect(notices(page)).toHaveCount(0);
});

test("videos that cannot be played, or are too many, are skipped and named", async ({
  chartd,
  devices,
}) => {
  const square = squareVideo();
  const files = {
    "page.mp4": "<!doctype html><script>document.title = 'ran'</script>",
    "old.mp4": squareVideo(CODECS.mpeg2),
    "good.mp4": square,
    "fourth.mp4": square,
  };
  const paths = ["gone", "page", "old", "good", "good", "good", "fourth"];
  const videos = paths.map((name) => ({ path: `${name}.mp4` }));
  const id = await chartd.upload(packageWith(videos, files));
  const page = await devices.phone("Ann");
  await keepFrames(page);
  await page.goto(`/#/practice/${id}`);
  await expect(notices(page)).toHaveText([
    /Missing or unreadable.*: gone\.mp4$/,
    /cannot play these videos.*: page\.mp4, old\.mp4$/,
    /At most 3 videos.*: fourth\.mp4$/,
  ]);
  await expect(button(page, "Start"), "below all those").toBeInViewport({ ratio: 1 });
  await comesToShow(page, [0, 0], grey(128));

  const served = await chartd.fetch("GET", `/api/v1/charts/${id}/files/page.mp4`);
  expect(served.headers.get("Content-Type")).toBe("application/octet-stream");
  expect(served.headers.get("Content-Security-Policy")).toContain("sandbox");
});

test("a video holds up nothing, comes once it can be reached, and is not fetched while off", async ({
  chartd,
  devices,
}) => {
  const video = squareVideo();
  const id = await chartd.upload(packageWith([{ path: "v.mp4" }], { "v.mp4": video }));
  const page = await devices.phone("Ann");
  await keepFrames(page);
  await remember(page, { effects: "off" });
  let [requests, isCutOff] = [0, true];
  await page.route(`**/blobs/${createHash("sha256").update(video).digest("hex")}`, (route) => {
    requests++;
    return isCutOff ? route.abort() : route.continue();
  });
  await page.goto(`/#/practice/${id}`);
  await expect(button(page, "Start")).toBeEnabled();
  expect(requests).toBe(0);

  await button(page, "Turn on").tap();
  await expect.poll(() => requests).toBeGreaterThan(1);
  await expect(button(page, "Start")).toBeEnabled();
  await expect(notices(page)).toHaveCount(0);
  isCutOff = false;
  await comesToShow(page, [0, 0], grey(128));
});
