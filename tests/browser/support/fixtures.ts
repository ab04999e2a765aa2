import { test as base, type BrowserContextOptions, expect, type Page } from "@playwright/test";
import { Chartd, TOKEN } from "./chartd";

export { expect };

/** The play area of a chart with the ratio 3:2 is then 540 × 360: 0.4 px for each of the canvas. */
export const PHONE = { width: 780, height: 360 };
export const PHONE_OPTIONS = {
  viewport: PHONE,
  hasTouch: true,
  isMobile: true,
  deviceScaleFactor: 1,
};

interface Devices {
  /** A blank page on a device of its own, which has the player's name set if one is given. */
  phone(name?: string, options?: BrowserContextOptions): Promise<Page>;
  /** The desk, opened by the host's link. */
  desk(): Promise<Page>;
}

interface Fixtures {
  flags: string[];
  /** Whether each browser counts as the host, at the PC that runs chartd. */
  isAtThePc: boolean;
  chartd: Chartd;
  devices: Devices;
}

/** Each test also fails on an uncaught error, a breach of the CSP or a request to another host. */
export const test = base.extend<Fixtures>({
  flags: [[], { option: true }],
  isAtThePc: [false, { option: true }],

  chartd: async ({ flags, isAtThePc }, use) => {
    const chartd = new Chartd(isAtThePc);
    await chartd.start(...flags);
    await use(chartd);
    await chartd.dispose();
  },

  devices: async ({ browser, chartd }, use) => {
    const faults: string[] = [];
    const pages: Page[] = [];
    const open = async (options: BrowserContextOptions): Promise<Page> => {
      const context = await browser.newContext({
        baseURL: chartd.origin,
        locale: "en",
        ...options,
      });
      const page = await context.newPage();
      page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
      page.on(
        "console",
        (line) => /Content.Security.Policy/i.test(line.text()) && faults.push(line.text()),
      );
      page.on("request", (request) => {
        const url = request.url();
        if (!url.startsWith(chartd.origin) && !url.startsWith("data:"))
          faults.push(`requested ${url}`);
      });
      pages.push(page);
      return page;
    };
    await use({
      async phone(name, options) {
        const page = await open({ ...PHONE_OPTIONS, ...options });
        if (name) await remember(page, { name });
        return page;
      },
      async desk() {
        const page = await open({ viewport: { width: 820, height: 440 } });
        await page.goto(`/#token=${TOKEN}`);
        await expect(page.getByText("Drop a package here")).toBeVisible();
        return page;
      },
    });
    for (const page of pages) await page.context().close();
    expect(faults).toEqual([]);
  },
});

/** Gives a page these settings from its next load on. */
export async function remember(page: Page, settings: object): Promise<void> {
  await page.addInitScript((entries) => {
    for (const [key, value] of entries)
      localStorage.setItem(`chartd.${key}`, JSON.stringify(value));
  }, Object.entries(settings));
}

export const HEAD_START = "**/app/rooms/*/music";

/** A route does not see a request that was redirected, so this lets a test hold the room's music. */
export const loseHeadStart = (page: Page) => page.route(HEAD_START, (route) => route.abort());

export const button = (page: Page, name: string | RegExp) =>
  page.getByRole("button", { name, exact: true });

export const stage = (page: Page) => page.locator(".stage");

export async function positionOf(page: Page): Promise<number> {
  return Number(await stage(page).getAttribute("data-position"));
}

export async function joinRoom(page: Page): Promise<void> {
  await page.goto("/");
  await page.getByRole("link", { name: /^Play\b/ }).tap();
  await button(page, "Ready").tap();
}
