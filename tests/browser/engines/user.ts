// What a player does and sees, in any engine.

import { expect } from "@playwright/test";
import type { Engine } from "./engine";

declare global {
  interface Window {
    noted: { faults: string[]; stretchedChunks: number };
    /** Whether the control that was last aimed at has been hit. */
    hasHit: () => boolean;
  }
}

/** From now on the page notes its errors, and counts the stretched chunks of music that it plays. */
export async function takeNotes(engine: Engine): Promise<void> {
  await engine.run(() => {
    const STRETCHED_CHUNK_SAMPLES = 24_480;
    window.noted = { faults: [], stretchedChunks: 0 };
    const { faults } = window.noted;
    window.addEventListener("error", (event) => faults.push(event.message));
    window.addEventListener("unhandledrejection", (event) => faults.push(`${event.reason}`));
    window.addEventListener("securitypolicyviolation", (event) =>
      faults.push(`${event.violatedDirective}: ${event.blockedURI}`),
    );
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (...values) {
      if (this.buffer?.length === STRETCHED_CHUNK_SAMPLES) window.noted.stretchedChunks++;
      start.apply(this, values);
    };
  }, null);
}

export const notesOf = (engine: Engine) => engine.run(() => window.noted, null);

export const textOf = (engine: Engine, selector: string): Promise<string> =>
  engine.run((selector) => document.querySelector(selector)?.textContent ?? "", selector);

export async function expectStage(engines: Engine[], name: string, value: string): Promise<void> {
  for (const engine of engines) {
    const read = () =>
      engine.run((name) => document.querySelector(".stage")?.getAttribute(`data-${name}`), name);
    await expect.poll(read, `the stage's ${name}`).toBe(value);
  }
}

/** The middle of the enabled, uncovered button or link whose label starts so. */
function aimAt(label: string): { x: number; y: number } | null {
  for (const control of document.querySelectorAll("a, button:enabled")) {
    const name = control.getAttribute("aria-label") ?? control.textContent ?? "";
    if (!name.trim().startsWith(label)) continue;
    control.scrollIntoView({ block: "nearest" });
    const { left, top, width, height } = control.getBoundingClientRect();
    const [x, y] = [Math.round(left + width / 2), Math.round(top + height / 2)];
    if (!control.contains(document.elementFromPoint(x, y))) continue;
    const seen = new Set<string>();
    for (const type of ["pointerdown", "click"]) {
      control.addEventListener(type, () => seen.add(type), { once: true });
    }
    // Pause acts on the press, and may be gone by the release.
    window.hasHit = () => seen.has("click") || (seen.has("pointerdown") && !control.isConnected);
    return { x, y };
  }
  return null;
}

/** Clicks the button or link whose label starts so, and again if it moved out of the way. */
export async function click(engine: Engine, label: string): Promise<void> {
  const hasHit = () => engine.run(() => window.hasHit(), null);
  await expect(async () => {
    const middle = await engine.run(aimAt, label);
    if (!middle) throw new Error(`Nothing to click is labelled "${label}".`);
    // A control that still slides in is not yet where a click would land.
    expect(await engine.run(aimAt, label)).toEqual(middle);
    await engine.press(middle.x, middle.y);
    await engine.release();
    // A driver may answer before the page has had the events.
    await expect.poll(hasHit, { message: `a hit on "${label}"`, timeout: 5000 }).toBe(true);
  }).toPass({ timeout: 45_000, intervals: [100] });
}
