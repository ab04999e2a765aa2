// Each open dialog is an entry of the browser's history, so Back closes it and keeps the screen.

import { signal } from "@preact/signals";
import { type Dialog, type HistoryEntry, historyEntry } from "./history_entry";

/** The top one comes last. */
export const openDialogs = signal(historyEntry().dialogs ?? []);

export function openDialog(dialog: Dialog): void {
  if (openDialogs.peek().includes(dialog)) return;
  const dialogs = [...openDialogs.peek(), dialog];
  const entry: HistoryEntry = { ...historyEntry(), dialogs };
  history.pushState(entry, "");
  openDialogs.value = dialogs;
}

function keepDialogs(count: number): void {
  const closed = openDialogs.peek().length - count;
  if (closed <= 0) return;
  // Not left to the history's event, since a second tap before it would go back too far.
  openDialogs.value = openDialogs.peek().slice(0, count);
  history.go(-closed);
}

export const closeDialogs = (): void => keepDialogs(0);
export const closeTopDialog = (): void => keepDialogs(Math.max(openDialogs.peek().length - 1, 0));

window.addEventListener("popstate", () => (openDialogs.value = historyEntry().dialogs ?? []));
