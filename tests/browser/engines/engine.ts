import type { Page } from "@playwright/test";
import { PHONE } from "../support/fixtures";

/** One page of a browser, at the size of a phone. Clicks are real input, and do not wait. */
export interface Engine {
  open(url: string): Promise<void>;
  /** `script` runs in the page, so it can use nothing around it. */
  run<Result, Argument>(
    script: (argument: Argument) => Result,
    argument: Argument,
  ): Promise<Result>;
  /** Puts the mouse's button down at a point of the page. */
  press(x: number, y: number): Promise<void>;
  release(): Promise<void>;
  screenshot(): Promise<Buffer>;
  close(): Promise<void>;
}

export async function engineOfPage(page: Page, close: () => Promise<void>): Promise<Engine> {
  await page.setViewportSize(PHONE);
  return {
    open: async (url) => void (await page.goto(url)),
    run: (script, argument) => page.evaluate(script as (argument: unknown) => never, argument),
    async press(x, y) {
      await page.mouse.move(x, y);
      await page.mouse.down();
    },
    release: () => page.mouse.up(),
    screenshot: () => page.screenshot(),
    close,
  };
}
