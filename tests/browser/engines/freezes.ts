// Firefox on Linux freezes in about one of fifty pages that start to play: see docs/player.md. A
// test that met such a freeze is run again. Any other failure stands.

import type { TestInfo } from "@playwright/test";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Engine } from "./engine";

export const RETRIES_AFTER_FREEZES = { WebKit: 0, Firefox: 3 };
const FROZEN_AFTER_MS = 15_000;

/** A file, since each run of a test has a process of its own. */
const freezeMark = ({ project, testId }: TestInfo, retry: number): string =>
  join(project.outputDir, `${testId}-${retry}.froze`);

export function refuseRetryUnlessFrozen(testInfo: TestInfo): void {
  if (testInfo.retry > 0 && !existsSync(freezeMark(testInfo, testInfo.retry - 1)))
    throw new Error("The browser had not frozen, so the failure before this one stands.");
}

/** Throws if the page no longer answers, and lets the test be run again. */
export async function expectNotFrozen(engine: Engine, testInfo: TestInfo): Promise<void> {
  const silence = setTimeout(FROZEN_AFTER_MS, false, { ref: false });
  if (await Promise.race([engine.run(() => true, null), silence])) return;
  writeFileSync(freezeMark(testInfo, testInfo.retry), "");
  throw new Error("The browser has frozen.");
}
