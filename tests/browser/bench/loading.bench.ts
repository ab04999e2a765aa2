// What a phone fetches over a link of 30 Mbit/s, and how long it waits.

import type { Browser, Page } from "@playwright/test";
import { unzipSync } from "fflate";
import { chmodSync, cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Chartd } from "../support/chartd";
import { corpusNames, corpusPackage } from "../support/corpus";
import { expect, test } from "../support/fixtures";
import { line, packageOf } from "../support/packages";
import { CORPUS_DIR, HAS_CORPUS } from "../support/places";
import { Link, transferMs } from "./link";
import { median } from "./statistics";

const LOADS = 9;
const ROUNDS = 3;
const SAVES_IN_A_ROUND = 3;
/** FolderWatch::kSettleTime: how long a save must have rested before it is read. */
const SETTLE_MS = 80;
/** By then the work that the last step set off has died down, in the server and the browser. */
const REST_MS = 700;
const CHARTS_ON_A_PAGE = 24;

declare global {
  interface Window {
    /** Wall-clock times: when each chart was first drawn, and when the first had its music. */
    arrivals: { shown: number[]; ready?: number };
  }
}

test.skip(!HAS_CORPUS, "no corpus");

const realPackages = (): string[] => corpusNames().filter((name) => !name.startsWith("charts/"));

function noteArrivals(): void {
  window.arrivals = { shown: [] };
  new MutationObserver((changes) => {
    if (changes.some((change) => change.type === "attributes"))
      window.arrivals.shown.push(Date.now());
    if (document.querySelector(".stage[data-chart]") && !document.querySelector("progress"))
      window.arrivals.ready ??= Date.now();
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["data-chart"] });
}

/** Opens the room with an empty cache. The times are from the start of the navigation. */
async function firstLoad(link: Link, browser: Browser) {
  const page = await link.phone(browser);
  await page.addInitScript(noteArrivals);
  await page.waitForTimeout(REST_MS);
  const bytesBefore = link.bytes;
  await page.goto("/#/room", { waitUntil: "commit" });
  await page.waitForFunction(() => window.arrivals.ready, null, { polling: 250 });
  const { shown, ready = NaN } = await page.evaluate(() => window.arrivals);
  const opened = await page.evaluate(() => performance.timeOrigin);
  return {
    page,
    bytes: link.bytes - bytesBefore,
    shownMs: shown[0] - opened,
    readyMs: ready - opened,
  };
}

/** On a page that does nothing else, and to the rate that the app uses. */
async function bareDecodingMs(page: Page, chartd: Chartd): Promise<number> {
  await page.goto("/healthz");
  await page.waitForTimeout(REST_MS);
  return page.evaluate(
    async (address) => {
      const bytes = await (await fetch(address)).arrayBuffer();
      const begun = performance.now();
      await new OfflineAudioContext(2, 1, 48_000).decodeAudioData(bytes);
      return performance.now() - begun;
    },
    `/api/v1/blobs/${await chartd.musicHash()}`,
  );
}

/** The server checks a new chart deeply in the background, which is not part of a first load. */
async function finishChecks(chartd: Chartd): Promise<void> {
  await chartd.fetch("GET", "/api/v1/charts/current/report?deep=1");
}

test("a first load takes little more than its package and its music's decoding", async ({
  chartd,
  browser,
}) => {
  test.slow();
  const link = await Link.to(chartd.origin);
  const rows: Record<string, object> = {};
  for (const name of realPackages()) {
    const file = corpusPackage(name);
    await chartd.upload(file);
    await finishChecks(chartd);
    const loads: Record<"bytes" | "shownMs" | "readyMs" | "decodingMs", number>[] = [];
    for (let round = 0; round < LOADS; round++) {
      const { page, ...load } = await firstLoad(link, browser);
      loads.push({ ...load, decodingMs: await bareDecodingMs(page, chartd) });
      await page.close();
    }
    const typical = (key: keyof (typeof loads)[0]) =>
      Math.round(median(loads.map((load) => load[key])));
    const sizeRatio = Math.max(...loads.map((load) => load.bytes)) / file.length;
    const timeRatio = typical("readyMs") / (transferMs(typical("bytes")) + typical("decodingMs"));
    rows[name] = {
      package: file.length,
      fetched: typical("bytes"),
      "of package": +sizeRatio.toFixed(2),
      "shown, ms": typical("shownMs"),
      "transfer, ms": Math.round(transferMs(typical("bytes"))),
      "decoding, ms": typical("decodingMs"),
      "ready, ms": typical("readyMs"),
      "of their sum": +timeRatio.toFixed(2),
    };
    expect.soft(sizeRatio, `bytes of ${name}`).toBeLessThanOrEqual(1.25);
    expect.soft(timeRatio, `time of ${name}`).toBeLessThanOrEqual(1.25);
  }
  console.table(rows);
  link.close();
});

test("a library page of 24 charts fetches under 1 MB", async ({ chartd, browser }) => {
  const pictures = realPackages().flatMap((name) =>
    Object.entries(unzipSync(corpusPackage(name)))
      .filter(([file]) => /\.(png|jpg)$/.test(file))
      .map(([, bytes]) => bytes),
  );
  let coverBytes = 0;
  for (let i = 0; i < CHARTS_ON_A_PAGE; i++) {
    // A byte past its end makes each picture a file of its own.
    const cover = Buffer.concat([pictures[i % pictures.length], Buffer.of(i)]);
    coverBytes += cover.length;
    const meta = { name: `Chart ${i}` };
    await chartd.upload(packageOf([line()], { seconds: 1, meta, files: { "cover.gif": cover } }));
  }
  const link = await Link.to(chartd.origin);
  const page = await link.phone(browser);
  await page.goto("/");
  const rows = page.getByRole("list", { name: "All charts" }).locator("img");
  await expect(rows).toHaveCount(CHARTS_ON_A_PAGE);
  for (const picture of await page.locator(".cover img").all()) {
    await picture.evaluate((image: HTMLImageElement) => {
      image.scrollIntoView();
      return image.decode();
    });
  }
  console.table({ "the covers in their packages": coverBytes, fetched: link.bytes });
  expect(link.bytes).toBeLessThan(1e6);
  await page.close();
  link.close();
});

test("a save is on screen in 0.15 of a first load, plus the settle time", async ({
  chartd,
  browser,
}) => {
  const folder = join(chartd.folder, "chart");
  cpSync(join(CORPUS_DIR, "folders/56493618"), folder, { recursive: true });
  for (const name of [".", ...readdirSync(folder)]) chmodSync(join(folder, name), 0o700);
  const path = join(folder, "56493618.json");
  const chart = readFileSync(path, "utf8");
  await chartd.stop();
  await chartd.start("--watch", folder);
  await expect
    .poll(async () => (await chartd.json<{ current: unknown }>("/api/v1/charts")).current)
    .not.toBeNull();

  const link = await Link.to(chartd.origin);
  const firstLoads: number[] = [];
  const saves: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    await finishChecks(chartd);
    const { page, readyMs } = await firstLoad(link, browser);
    firstLoads.push(readyMs);
    for (let save = 1; save <= SAVES_IN_A_ROUND; save++) {
      await finishChecks(chartd);
      await page.waitForTimeout(REST_MS);
      writeFileSync(path, chart.replace(/("positionX"\s*:\s*)[-\d.]+/, `$1${saves.length + 1}`));
      const saved = Date.now();
      const shown = page.waitForFunction((nth) => window.arrivals.shown[nth], save, {
        polling: 250,
      });
      saves.push((await (await shown).jsonValue()) - saved);
    }
    await page.close();
  }
  link.close();
  const summary = (ms: number[]) => ({
    median: Math.round(median(ms)),
    least: Math.round(Math.min(...ms)),
    most: Math.round(Math.max(...ms)),
  });
  console.table({ "first load, ms": summary(firstLoads), "save to screen, ms": summary(saves) });
  expect((median(saves) - SETTLE_MS) / median(firstLoads)).toBeLessThanOrEqual(0.15);
});
