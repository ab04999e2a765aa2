// The desk's own view: any revision at any moment, on a timeline that no phone follows.

import { computed, signal } from "@preact/signals";
import type { Finding } from "../../api/charts";
import type { Game } from "../../game/game";
import { linkToPlace, type NoteName, type Place } from "../place_link";
import { links, navigate, redirect, route } from "../route";

export type { NoteName, Place };

/** Nothing while the desk shows the room. */
export const shownPlace = computed(() =>
  route.value.screen === "desk" ? route.value.place : undefined,
);

/** The view's game, while it is open. */
export const ownGame = signal<Game | undefined>(undefined);
/** Seconds of the music on the view's picture. */
export const shownPosition = computed(() => ownGame.value?.readout.position.value);

/** The room does not move. The browser's Back returns to it. */
export function showPlace(place: Place): void {
  (shownPlace.peek() ? redirect : navigate)(linkToPlace(place));
}

export function backToRoom(): void {
  if (shownPlace.peek()) redirect(links.desk);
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
