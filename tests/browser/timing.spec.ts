import { readFileSync } from "node:fs";
import { expect, test } from "./support/fixtures";
import { line, note, packageOf, wav } from "./support/packages";

const SECONDS = 20;
const WAV_HEADER_BYTES = 44;
const WAV_RATE = 8000;

/** An uneven rhythm, so that only one lag fits. */
const times = Array.from({ length: 40 }, (_, i) => 1 + 0.4 * i + ((i * i) % 3) / 8 + (i % 5) / 16);

function lateSong(delaySeconds: number): Uint8Array {
  const file = wav(SECONDS).fill(128, WAV_HEADER_BYTES);
  for (const time of times) {
    const start = WAV_HEADER_BYTES + Math.round((time + delaySeconds) * WAV_RATE);
    for (let i = 0; i < 400; i++) file[start + i] = 128 + 100 * Math.exp(-i / 80) * Math.sin(i * i);
  }
  return packageOf([line({ notes: times.map((time) => note("tap", time)) })], {
    files: { "music.wav": file },
  });
}

test("the desk shows a wrong offset, follows its mending, and gives a page to send", async ({
  chartd,
  devices,
}, testInfo) => {
  await chartd.upload(lateSong(0.065));
  const desk = await devices.desk();
  const panel = desk.getByRole("tabpanel");
  await expect(panel).toContainText(/offset-mismatch.*from 0 to 6\d/);

  const download = desk.waitForEvent("download");
  await panel.getByRole("link", { name: "Report to send" }).click();
  expect((await download).suggestedFilename()).toBe("Test-r1-report.html");
  expect(readFileSync(await (await download).path(), "utf8")).toContain("<polyline");

  await desk.getByRole("tab", { name: "Timing" }).click();
  await expect(panel).toContainText(/The music lags the notes by \+6\d ms/);
  await expect(panel.getByRole("img", { name: "Lag" })).toBeVisible();
  await desk.locator(".details").screenshot({ path: testInfo.outputPath("timing.png") });

  await chartd.upload(lateSong(0.005));
  await expect(panel).toContainText(/The music lags the notes by \+\d ms/);
  await expect(panel).not.toContainText("offset-mismatch");

  await chartd.upload(packageOf([line({ notes: [note("tap", 3)] })]));
  await expect(panel).toContainText("No clear match");
});
