/** What the app keeps with an entry of the browser's history. */
export interface HistoryEntry {
  /** Names the entry, so that its scroll position can be looked up. */
  id?: string;
  /** The dialogs that are open over its screen, the top one last. */
  dialogs?: Dialog[];
}

export type Dialog = "settings" | "calibration";

export const historyEntry = (): HistoryEntry => (history.state as HistoryEntry | null) ?? {};
