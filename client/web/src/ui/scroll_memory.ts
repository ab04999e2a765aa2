// The browser restores a scroll position before a screen has its content, so the app does it.

import { randomId } from "../api/http";
import { remembered } from "../settings";
import { type HistoryEntry, historyEntry } from "./history_entry";

const MOST_POSITIONS_KEPT = 50;
/** The key of the position at which the home screen was left last. */
const HOME = "home";
const OWN_SCROLLING = ["wheel", "pointerdown", "keydown"];

/** By the id of a history entry. */
const positions = remembered<Record<string, number>>(
  "scrollPositions",
  {},
  { isValid: (stored) => stored !== null, storage: "sessionStorage" },
);

function keepPosition(key: string): void {
  const others = Object.entries(positions.peek()).filter(([other]) => other !== key);
  const newest = others.slice(-MOST_POSITIONS_KEPT);
  positions.value = { ...Object.fromEntries(newest), [key]: window.scrollY };
}

/** Scrolls to `y`, and again as the page grows, until it is there or the user takes over. */
function scrollWhenPossible(y: number): () => void {
  const scrolling = new AbortController();
  const stop = (): void => {
    scrolling.abort();
    resizes.disconnect();
  };
  const resizes = new ResizeObserver(() => {
    window.scrollTo(0, y);
    if (Math.abs(window.scrollY - y) < 1) stop();
  });
  resizes.observe(document.body);
  for (const type of OWN_SCROLLING)
    window.addEventListener(type, stop, { signal: scrolling.signal, passive: true });
  return stop;
}

/**
 * From now on, Back and a reload return to where a screen was left. So does a link to the home
 * screen, and any other link opens at the top.
 */
export function followScrolling(isHome: () => boolean): void {
  let shownKeys: string[] = [];
  let stopScrolling: (() => void) | undefined;
  const leave = (): void => shownKeys.forEach(keepPosition);
  const arrive = (): void => {
    const id = historyEntry().id ?? randomId();
    const entry: HistoryEntry = { ...historyEntry(), id };
    history.replaceState(entry, "");
    shownKeys = isHome() ? [id, HOME] : [id];
    const known = positions.peek();
    stopScrolling?.();
    stopScrolling = scrollWhenPossible(known[shownKeys.find((key) => key in known) ?? ""] ?? 0);
  };
  history.scrollRestoration = "manual";
  window.addEventListener("pagehide", leave);
  window.addEventListener("hashchange", () => {
    leave();
    arrive();
  });
  arrive();
}
