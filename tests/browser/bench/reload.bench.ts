import type { Page } from "@playwright/test";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { chmod } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "../support/fixtures";
import { CORPUS_DIR, HAS_CORPUS } from "../support/places";
import { median } from "./statistics";

const ROUNDS = 9;
/** FolderWatch::kSettleTime: how long a save must have rested before it is read. */
const SETTLE_MS = 80;

/** Notes the wall-clock time of the frame in which each chart is first drawn. */
async function noteArrivals(page: Page): Promise<void> {
  await page.addInitScript(() => {
    const note = () => void (document.documentElement.dataset.arrived = `${Date.now()}`);
    new MutationObserver(note).observe(document, {
      subtree: true,
      attributeFilter: ["data-chart"],
    });
  });
}

async function arrivalAfter(page: Page, sinceMs: number): Promise<number> {
  const arrived = await page.waitForFunction(
    (since) => Math.max(Number(document.documentElement.dataset.arrived ?? 0) - since, 0),
    sinceMs,
    { polling: 100 },
  );
  return arrived.jsonValue();
}

test("a save is on screen in half the time of a first load", async ({ chartd, devices }) => {
  test.skip(!HAS_CORPUS, "no corpus");
  const folder = join(chartd.folder, "chart");
  cpSync(join(CORPUS_DIR, "folders/56493618"), folder, { recursive: true });
  for (const name of [".", ...readdirSync(folder)]) await chmod(join(folder, name), 0o700);
  const path = join(folder, "56493618.json");
  const chart = readFileSync(path, "utf8");
  await chartd.stop();
  await chartd.start("--watch", folder);
  await expect
    .poll(async () => (await chartd.json<{ current: unknown }>("/api/v1/charts")).current)
    .not.toBeNull();

  const firstLoads: number[] = [];
  const saves: number[] = [];
  for (let round = 1; round <= ROUNDS; round++) {
    const page = await devices.phone();
    await noteArrivals(page);
    const opened = Date.now();
    await page.goto("/#/room");
    firstLoads.push(await arrivalAfter(page, opened));

    // As between two saves of a charter, the first load's work has died down.
    await page.waitForTimeout(1500);
    const edited = chart.replace(/("positionX"\s*:\s*)[-\d.]+/, `$1${round}`);
    const saved = Date.now();
    writeFileSync(path, edited);
    saves.push(await arrivalAfter(page, saved));
    await page.close();
  }
  const summary = (ms: number[]) => ({
    median: median(ms),
    least: Math.min(...ms),
    most: Math.max(...ms),
  });
  console.table({ "first load, ms": summary(firstLoads), "save to screen, ms": summary(saves) });
  expect(median(saves) - SETTLE_MS).toBeLessThanOrEqual(median(firstLoads) / 2);
});
