import type { CDPSession, Page } from "@playwright/test";
import { button, expect, PHONE, positionOf, stage } from "./fixtures";

declare global {
  interface Window {
    ownClockMs: number;
    /** Runs the page's frames, 50 ms apart, up to this time. */
    runFramesUntil(ms: number): void;
  }
}

const CANVAS_TO_PHONE = 0.4;
const POINTER_EVENTS = {
  touchStart: "pointerdown",
  touchMove: "pointermove",
  touchEnd: "pointerup",
  touchCancel: "pointercancel",
};

/**
 * A page whose time stands still until a test moves it, so that what is judged does not depend on
 * how fast the machine is. Touches are real ones, and carry that time as their timestamp.
 */
export class OwnClock {
  private readonly fingers = new Map<number, { id: number; x: number; y: number }>();
  private songBeginsMs = 0;

  private constructor(
    private readonly page: Page,
    private readonly session: CDPSession,
  ) {}

  /** Call it before the page loads. */
  static async install(page: Page): Promise<OwnClock> {
    await page.addInitScript(() => {
      const waiting = new Map<number, FrameRequestCallback>();
      let lastId = 0;
      const runFrame = (): void => {
        const due = [...waiting.values()];
        waiting.clear();
        for (const callback of due) callback(window.ownClockMs);
      };
      window.ownClockMs = 1000;
      window.runFramesUntil = (ms) => {
        // Frames that pass in one task are never shown, and drawing them in software is slow.
        const gl = WebGL2RenderingContext.prototype;
        const { drawArrays, drawElements } = gl;
        gl.drawArrays = gl.drawElements = () => undefined;
        for (; window.ownClockMs + 50 < ms; runFrame()) window.ownClockMs += 50;
        Object.assign(gl, { drawArrays, drawElements });
        window.ownClockMs = ms;
        runFrame();
      };
      performance.now = () => window.ownClockMs;
      Object.defineProperty(Event.prototype, "timeStamp", { get: () => window.ownClockMs });
      window.requestAnimationFrame = (callback) => {
        waiting.set(++lastId, callback);
        return lastId;
      };
      // The real one would take these ids for its own, and cancel a frame that Playwright awaits.
      window.cancelAnimationFrame = (id) => void waiting.delete(id);
      setInterval(runFrame, 30);
    });
    return new OwnClock(page, await page.context().newCDPSession(page));
  }

  /** Presses Start in practice, and finds out when the song will reach 0 at this rate. */
  async start(rate = 1): Promise<void> {
    await button(this.page, "Start").tap();
    const nowMs = (await this.page.evaluate(() => window.ownClockMs)) + 1000;
    await this.runUntil(nowMs);
    await expect(stage(this.page)).toHaveAttribute("data-phase", "counting");
    this.songBeginsMs = nowMs - (1000 * (await positionOf(this.page))) / rate;
  }

  /** `seconds` is real time since the song began. */
  async at(seconds: number): Promise<void> {
    await this.runUntil(this.songBeginsMs + 1000 * seconds);
  }

  async runUntil(ms: number): Promise<void> {
    await this.page.evaluate((until) => window.runFramesUntil(until), ms);
  }

  /** Puts a finger down, or moves it, to a point of the 1350 × 900 canvas. */
  async touch(seconds: number, x = 0, y = 0, id = 0): Promise<void> {
    await this.at(seconds);
    const type = this.fingers.has(id) ? "touchMove" : "touchStart";
    this.fingers.set(id, {
      id,
      x: PHONE.width / 2 + x * CANVAS_TO_PHONE,
      y: PHONE.height / 2 - y * CANVAS_TO_PHONE,
    });
    await this.send(type, [...this.fingers.values()]);
  }

  async liftAll(seconds: number): Promise<void> {
    await this.at(seconds);
    this.fingers.clear();
    await this.send("touchEnd", []);
  }

  /** Takes every finger away, as a phone does for a gesture of its own. */
  async cancelAll(seconds: number): Promise<void> {
    await this.at(seconds);
    this.fingers.clear();
    await this.send("touchCancel", []);
  }

  async tap(seconds: number, x = 0): Promise<void> {
    await this.touch(seconds, x);
    await this.liftAll(seconds + 0.01);
  }

  /** Returns once the page has had the event, so that the clock cannot move on before that. */
  private async send(
    type: keyof typeof POINTER_EVENTS,
    touchPoints: { x: number; y: number }[],
  ): Promise<void> {
    const arrival = await this.page.evaluateHandle(
      (type) => ({
        done: new Promise((resolve) => addEventListener(type, resolve, { once: true })),
      }),
      POINTER_EVENTS[type],
    );
    await this.session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await arrival.evaluate(({ done }) => done.then(() => undefined));
  }
}
