import type { Grade, Preset } from "../judge/rules";
import type { Tally } from "../judge/tally";
import type { PlayedNote } from "./run";

/** Of the notes that were played, how many something is true of. */
export type Share = "none" | "some" | "all";

/** What a run came to, and how it was played. It never changes once it is made. */
export interface Result {
  score: number;
  rank: string;
  accuracy: number;
  standing: Tally["standing"];
  counts: Record<Grade, number>;
  longestCombo: number;
  early: number;
  late: number;
  notesPlayed: number;
  notes: number;
  autoplay: Share;
  mirrored: Share;
  /** Each that a note was played with. Numbers are in rising order. */
  rates: number[];
  presets: Preset[];
  revisions: number[];
}

export function resultOf(tally: Tally, played: readonly PlayedNote[]): Result {
  const distinct = <T>(valueOf: (note: PlayedNote) => T): T[] => [...new Set(played.map(valueOf))];
  const share = (test: (note: PlayedNote) => boolean): Share => {
    if (!played.some(test)) return "none";
    return played.every(test) ? "all" : "some";
  };
  const rising = (a: number, b: number): number => a - b;
  return {
    score: tally.score,
    rank: tally.rank,
    accuracy: tally.accuracy,
    standing: tally.judged === tally.notes ? tally.standing : "broken",
    counts: { ...tally.counts },
    longestCombo: tally.longestCombo,
    early: tally.early,
    late: tally.late,
    notesPlayed: tally.judged,
    notes: tally.notes,
    autoplay: share(({ manner }) => manner.autoplay),
    mirrored: share(({ manner }) => manner.mirrored),
    rates: distinct(({ rate }) => rate).sort(rising),
    presets: distinct(({ manner }) => manner.preset),
    revisions: distinct(({ manner }) => manner.revision).sort(rising),
  };
}
