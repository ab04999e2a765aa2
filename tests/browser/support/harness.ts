import type { Page } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { BUILD_DIR, SOURCE_DIR } from "./places";

const BUILT = join(BUILD_DIR, "browser-harness");
let isBuilt = false;

/** Opens ../harness, which runs parts of the player by themselves, on the server's own origin. */
export async function openHarness(page: Page): Promise<void> {
  if (!isBuilt) {
    const options = [
      "--base",
      "/harness/",
      "--outDir",
      BUILT,
      "--emptyOutDir",
      "--target",
      "es2022",
    ];
    const vite = join(SOURCE_DIR, "client/web/node_modules/.bin/vite");
    execFileSync(vite, ["build", join(SOURCE_DIR, "tests/browser/harness"), ...options]);
    isBuilt = true;
  }
  await page
    .context()
    .route("**/harness/**", (route) =>
      route.fulfill({ path: join(BUILT, route.request().url().split("/harness/")[1]) }),
    );
  // Chromium lets a page reach loopback only if the page itself came from there.
  await page.goto("/healthz");
  await page.setContent(readFileSync(join(BUILT, "index.html"), "utf8"));
}
