import { firefox } from "@playwright/test";
import { HOST_NAME } from "../support/places";
import { type Engine, engineOfPage } from "./engine";

/** Debian's own Firefox, which Playwright drives by WebDriver BiDi. */
export async function startFirefox(env: Record<string, string>): Promise<Engine> {
  const browser = await firefox.launch({
    channel: "moz-firefox",
    executablePath: "/usr/bin/firefox-esr",
    // It has no WebGL without a display.
    headless: false,
    env: { ...process.env, ...env },
    firefoxUserPrefs: {
      "webgl.force-enabled": true,
      "network.dns.localDomains": HOST_NAME,
      "network.proxy.type": 0,
    },
  });
  return engineOfPage(await browser.newPage(), () => browser.close());
}
