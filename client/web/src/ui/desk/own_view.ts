// The desk's own view: any revision at any moment, on a timeline that no phone follows.

import { type ReadonlySignal, signal } from "@preact/signals";
import type { Finding } from "../../api/charts";

/** A note by its place in its line, in the file's order. With no `note`, those of the line that are due. */
export interface NoteName {
  line: number;
  note?: number;
}

/** What the desk is to look at. Lines, notes and times are those of `chart`. */
export interface Place {
  /** A revision's id. */
  chart: string;
  /** Seconds of the music. With no `end`, the picture stands still there. */
  position: number;
  /** With this, the passage from `position` to here plays in a loop, with a run-up. */
  end?: number;
  /** The line whose number stands out. */
  line?: number;
  /** The notes that get a ring. */
  notes?: readonly NoteName[];
  /** Whether the players' fingers and judgements are shown, from any revision of the series. */
  replays?: boolean;
}

const place = signal<Place | undefined>(undefined);

/** Nothing while the desk shows the room. */
export const shownPlace: ReadonlySignal<Place | undefined> = place;

/** The room does not move. */
export function showPlace(next: Place): void {
  place.value = { ...next };
}

export function backToRoom(): void {
  place.value = undefined;
}

/** Nothing for a finding that has no time. `chart` is the revision that it was found in. */
export function placeOfFinding(chart: string, finding: Finding): Place | undefined {
  const { music_time: position, line, pointer = "" } = finding;
  if (position === undefined) return undefined;
  if (line === undefined) return { chart, position };
  const index = /\/notes\/(\d+)/.exec(pointer)?.[1];
  if (index !== undefined) return { chart, position, line, notes: [{ line, note: Number(index) }] };
  // The other formats number their notes in another way, or have no pointers.
  const mayBeNote = pointer === "" || pointer.includes("/notes");
  return { chart, position, line, notes: mayBeNote ? [{ line }] : [] };
}
