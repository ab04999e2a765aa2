import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test as base } from "../support/fixtures";
import { type Engine, engineOfPage } from "./engine";
import { startFirefox } from "./firefox";
import { expectNotFrozen, refuseRetryUnlessFrozen, RETRIES_AFTER_FREEZES } from "./freezes";
import { startSpeaker } from "./speaker";
import { startWebKit } from "./webkit";

const STARTERS = { WebKit: startWebKit, Firefox: startFirefox };

interface Fixtures {
  engineName: keyof typeof STARTERS;
  other: Engine;
  chromium: Engine;
}

export const test = base.extend<Fixtures>({
  engineName: ["WebKit", { option: true }],
  other: async ({ chartd, engineName }, use, testInfo) => {
    refuseRetryUnlessFrozen(testInfo);
    const home = join(chartd.folder, "browser-home");
    mkdirSync(home);
    const speaker = await startSpeaker(home);
    try {
      const engine = await STARTERS[engineName]({ ...speaker.env, HOME: home });
      try {
        await use(engine);
        await expectNotFrozen(engine, testInfo);
        writeFileSync(testInfo.outputPath("last-screen.png"), await engine.screenshot());
      } finally {
        await engine.close();
      }
    } finally {
      await speaker.stop();
    }
  },
  chromium: async ({ devices }, use) => {
    const page = await devices.phone("Chromium", { isMobile: false });
    await use(await engineOfPage(page, () => page.close()));
  },
});

/** Makes the engine the `other` of the tests that are described around this call. */
export function playIn(engineName: keyof typeof STARTERS): void {
  test.use({ engineName });
  test.describe.configure({ retries: RETRIES_AFTER_FREEZES[engineName] });
}
