// A game as the browser stores it. Notes are rows and not objects, since a browser stores only a
// few megabytes for a site.

import type { Grade } from "../judge/rules";
import type { Piece } from "../replay/piece";
import type { StoredValue } from "../storage";
import type { NoteKind } from "../table/table";
import type { Loop } from "../time/timeline";
import type { Ranking } from "./ranking";
import type { Result } from "./result";
import type { DetachedRun, Manner, NoteKey } from "./run";

/** Raise it when the layout changes. A game of another layout is not read. */
const LAYOUT = 1;
/** After this long, a room at the same place is another day's session. */
const KEPT_MS = 12 * 60 * 60 * 1000;

export interface SavedGame {
  /** When it was saved, by Date.now(). */
  savedAt: number;
  series: string;
  rate: number;
  loop: Loop | null;
  run: DetachedRun;
  result: Result | undefined;
  ranking: Ranking;
}

type NoteRow = [kind: NoteKind, line: number, time: number, endTime: number, x: number];
type ContactRow = [note: number, grade: Grade, error: number, time: number];
type VerdictRow = [
  note: number,
  grade: Grade,
  error: number | null,
  time: number,
  rate: number,
  manner: number,
  isUnsent: boolean,
];

/** `note` and `manner` in a row are indexes into `notes` and `manners`. */
export interface PackedGame extends Omit<SavedGame, "run"> {
  layout: number;
  run: Omit<DetachedRun, "verdicts" | "contacts" | "skippedUntil" | "replay">;
  skippedUntil: number | null;
  notes: NoteRow[];
  manners: Manner[];
  verdicts: VerdictRow[];
  contacts: ContactRow[];
  /** An earlier version of the app saved none. */
  replay?: Piece[];
}

/** Numbers the values of a set in the order in which they are first seen. */
function indexIn<T>(indexes: Map<T, number>, value: T): number {
  const index = indexes.get(value) ?? indexes.size;
  indexes.set(value, index);
  return index;
}

function pack(game: SavedGame): PackedGame {
  const { verdicts, contacts, skippedUntil, replay, ...run } = game.run;
  const notes = new Map<NoteKey, number>();
  const manners = new Map<Manner, number>();
  const verdictRows = verdicts.map(
    ({ note, grade, error = null, time, rate, manner, isUnsent }): VerdictRow => [
      indexIn(notes, note),
      grade,
      error,
      time,
      rate,
      indexIn(manners, manner),
      isUnsent,
    ],
  );
  const contactRows = contacts.map(({ note, grade, error, time }): ContactRow => [
    indexIn(notes, note),
    grade,
    error,
    time,
  ]);
  return {
    ...game,
    layout: LAYOUT,
    run,
    skippedUntil: Number.isFinite(skippedUntil) ? skippedUntil : null,
    notes: [...notes.keys()].map(({ kind, line, time, endTime, x }) => [
      kind,
      line,
      time,
      endTime,
      x,
    ]),
    manners: [...manners.keys()],
    verdicts: verdictRows,
    contacts: contactRows,
    replay: replay.flatMap(({ piece }) => piece ?? []),
  };
}

function unpack(packed: PackedGame): SavedGame {
  const { savedAt, series, rate, loop, result, ranking, manners } = packed;
  const notes = packed.notes.map(([kind, line, time, endTime, x]) => ({
    kind,
    line,
    time,
    endTime,
    x,
  }));
  const verdicts = packed.verdicts.map(([note, grade, error, time, rate, manner, isUnsent]) => ({
    note: notes[note],
    grade,
    error: error ?? undefined,
    time,
    rate,
    manner: manners[manner],
    isUnsent,
  }));
  const contacts = packed.contacts.map(([note, grade, error, time]) => ({
    note: notes[note],
    grade,
    error,
    time,
  }));
  const skippedUntil = packed.skippedUntil ?? -Infinity;
  const replay = (packed.replay ?? []).map((piece) => ({ piece }));
  const run = { ...packed.run, skippedUntil, verdicts, contacts, replay };
  return { savedAt, series, rate, loop, run, result, ranking };
}

export function saveGame(slot: StoredValue<PackedGame>, game: SavedGame): void {
  slot.write(pack(game));
}

/** The game in the slot, if it is a recent one on a chart of this series. */
export function loadGame(
  slot: StoredValue<PackedGame>,
  series: string,
  nowMs: number,
): SavedGame | undefined {
  const packed = slot.read();
  if (packed?.layout !== LAYOUT || packed.series !== series) return undefined;
  return nowMs - packed.savedAt < KEPT_MS ? unpack(packed) : undefined;
}
