import { execFileSync } from "node:child_process";
import { Builder, type WebDriver } from "selenium-webdriver";
import { findFreePort } from "selenium-webdriver/net/portprober";
import { DriverService } from "selenium-webdriver/remote";
import { PHONE } from "../support/fixtures";
import { HOST_NAME } from "../support/places";
import type { Engine } from "./engine";

function findMiniBrowser(): string {
  const files = execFileSync("dpkg", ["--search", "/usr/lib/*/webkit2gtk-4.1/MiniBrowser"]);
  return files.toString().trim().split(": ")[1];
}

/**
 * WebKit has no setting that maps a host name. This form of 127.0.0.1 needs no lookup, and like the
 * name it is no secure context.
 */
const MAPPED_LOOPBACK = "[::ffff:127.0.0.1]";

async function fitPhone(driver: WebDriver): Promise<void> {
  const window = driver.manage().window();
  const outer = await window.getRect();
  const [width, height] = await driver.executeScript<number[]>("return [innerWidth, innerHeight]");
  await window.setRect({
    width: PHONE.width + outer.width - width,
    height: PHONE.height + outer.height - height,
  });
}

/** WebKitGTK's MiniBrowser, which speaks plain WebDriver. */
export async function startWebKit(env: Record<string, string>): Promise<Engine> {
  const port = await findFreePort();
  const service = new DriverService("/usr/bin/WebKitWebDriver", {
    port,
    hostname: "127.0.0.1",
    args: [`--port=${port}`],
    env: { ...process.env, ...env },
  });
  const driver = await new Builder()
    .usingServer(await service.start())
    .withCapabilities({
      browserName: "MiniBrowser",
      proxy: { proxyType: "direct" },
      "webkitgtk:browserOptions": { binary: findMiniBrowser(), args: ["--automation"] },
    })
    .build();
  await fitPhone(driver);
  return {
    open: (url) => driver.get(url.replace(HOST_NAME, MAPPED_LOOPBACK)),
    run: (script, argument) => driver.executeScript(script, argument),
    press: (x, y) => driver.actions().move({ x, y, duration: 0 }).press().perform(),
    release: () => driver.actions().release().perform(),
    screenshot: async () => Buffer.from(await driver.takeScreenshot(), "base64"),
    close: () => driver.quit().finally(() => service.kill()),
  };
}
