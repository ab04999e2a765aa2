import type { Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Chartd } from "./chartd";
import { expect } from "./fixtures";
import { programPath } from "./places";

/** Holds the player, on a page with the harness, to the C++ evaluator. Returns what it found. */
export async function expectSamePositions(
  page: Page,
  chartd: Chartd,
  name: string,
  bytes: Uint8Array,
  model = "auto",
) {
  const path = join(chartd.folder, "probed.pez");
  writeFileSync(path, bytes);
  const json = execFileSync(programPath("scene_probe"), [path, model], {
    encoding: "utf8",
    maxBuffer: 1e9,
  });
  const given = [await chartd.upload(bytes), model, json] as const;
  const worst = await page.evaluate((values) => window.harness.comparePositions(...values), given);
  console.log(`${name}: ${worst.notes} note positions, at most ${worst.px.toFixed(3)} px off`);
  expect.soft(worst.px, name).toBeLessThan(0.5);
  expect.soft(worst.alpha, name).toBeLessThan(1 / 255);
  expect.soft(worst, name).toMatchObject({ wronglyShown: 0, notFound: 0 });
  return worst;
}
