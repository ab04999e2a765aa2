import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test as base } from "../support/fixtures";
import { type Engine, engineOfPage } from "./engine";
import { startFirefox } from "./firefox";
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
    const home = join(chartd.folder, "browser-home");
    mkdirSync(home);
    const speaker = await startSpeaker(home);
    try {
      const engine = await STARTERS[engineName]({ ...speaker.env, HOME: home });
      await use(engine);
      const screen = await engine.screenshot().finally(() => engine.close());
      writeFileSync(testInfo.outputPath("last-screen.png"), screen);
    } finally {
      await speaker.stop();
    }
  },
  chromium: async ({ devices }, use) => {
    const page = await devices.phone("Chromium", { isMobile: false });
    await use(await engineOfPage(page, () => page.close()));
  },
});
