// A run is one player's score in one pass. It is plain data, so it can outlive its judge, its
// revision and its page.

import { type Contact, NO_PROGRESS, type Progress, type Verdict } from "../judge/judge";
import type { Preset } from "../judge/rules";
import { cutAt, type Piece } from "../replay/piece";
import { lastAtMost } from "../table/curves";
import type { Note, Table } from "../table/table";
import { passAt, type SongPoint } from "./continuity";

/** Two revisions may round one note's time and place differently, by less than these. */
const SAME_SECONDS = 1e-3;
const SAME_PX = 0.1;
/** A note this shortly before a pause may still be hit after it. */
const LONGEST_OPEN_SECONDS = 0.25;
/** Keeps what happened at the very instant of a pause on the near side of it. */
const ROUNDING_MARGIN_SECONDS = 1e-6;

/** How a note was played. */
export interface Manner {
  autoplay: boolean;
  mirrored: boolean;
  preset: Preset;
  revision: number;
}

export interface PlayedNote extends Verdict {
  manner: Manner;
  /** Whether the server has yet to get it, for the charter's heat map. */
  isUnsent: boolean;
}

export interface UnsentPiece {
  /** Nothing once the server has answered. Copies of a run share this object, and so hear of it. */
  piece: Piece | undefined;
}

export interface Run extends Progress {
  id: string;
  /** The timeline's epoch and pass that it belongs to. */
  epoch: string;
  pass: number;
  /** The revision whose notes it is on. */
  revision: number;
  /** How far into the music it has got. */
  position: number;
  /** False for a phone that lies on the table, and misses every note. */
  isTouched: boolean;
  /** Whether its result has been made. */
  isFinished: boolean;
  verdicts: PlayedNote[];
  /** The pieces of its replay that the server has yet to get. */
  replay: UnsentPiece[];
}

/** What tells a note from all others, in any revision. */
export type NoteKey = Pick<Note, "kind" | "line" | "time" | "endTime" | "x">;
export type Keyed<T> = Omit<T, "note"> & { note: NoteKey };

/** A run whose notes need not be those of the table at hand. */
export interface DetachedRun extends Omit<Run, "verdicts" | "contacts"> {
  verdicts: readonly Keyed<PlayedNote>[];
  contacts: readonly Keyed<Contact>[];
}

export function emptyRun(about: Pick<Run, "id" | "epoch" | "pass" | "revision">): Run {
  const state = { position: 0, isTouched: false, isFinished: false };
  return { ...NO_PROGRESS, ...about, ...state, verdicts: [], replay: [] };
}

/** Whether nobody has sent the song back since the run began. A restart counts passes from 0 again. */
export function isOfPass(run: Run, now: SongPoint): boolean {
  return passAt(now) === (run.epoch === now.epoch ? run.pass : 0);
}

/** The run as it stood at a chart time. */
export function rewound(run: Run, chartTime: number, { offsetSeconds }: Table): Run {
  const until = chartTime + ROUNDING_MARGIN_SECONDS;
  const isEarlier = ({ time }: { time: number }): boolean => time <= until;
  return {
    ...run,
    isFinished: false,
    verdicts: run.verdicts.filter(isEarlier),
    contacts: run.contacts.filter(isEarlier),
    replay: run.replay.map(({ piece }) => ({ piece: piece && cutAt(piece, until, offsetSeconds) })),
    skippedUntil: Math.min(run.skippedUntil, chartTime),
  };
}

/** Returns a search for a key's note in the table. It gives no note to two keys. */
function noteFinder({ realNotes }: Table): (key: NoteKey) => Note | undefined {
  const times = realNotes.map((note) => note.time);
  const found = new Map<NoteKey, Note>();
  const taken = new Set<Note>();
  return (key) => {
    if (found.has(key)) return found.get(key);
    const first = lastAtMost(times, key.time - SAME_SECONDS) + 1;
    const last = lastAtMost(times, key.time + SAME_SECONDS);
    const alike = realNotes
      .slice(first, last + 1)
      .filter((note) => !taken.has(note) && note.kind === key.kind)
      .filter((note) => Math.abs(note.endTime - key.endTime) < SAME_SECONDS)
      .filter((note) => Math.abs(note.x - key.x) < SAME_PX);
    // Its line has another number if the charter has inserted one before it.
    const note = alike.find(({ line }) => line === key.line) ?? alike.at(0);
    if (note) {
      found.set(key, note);
      taken.add(note);
    }
    return note;
  };
}

/**
 * The run on the notes of `table`, which is that of `revision`. A note that has changed loses its
 * grade. It counts as not played, as does a new note in the part that has passed.
 */
export function attached(run: DetachedRun, table: Table, revision: number): Run {
  const find = noteFinder(table);
  const verdicts = run.verdicts.flatMap((verdict) => {
    const note = find(verdict.note);
    // The server keeps grades for the revision on which they were played.
    const isUnsent = verdict.isUnsent && run.revision === revision;
    return note ? [{ ...verdict, note, isUnsent }] : [];
  });
  const contacts = run.contacts.flatMap((contact) => {
    const note = find(contact.note);
    return note ? [{ ...contact, note }] : [];
  });
  if (revision === run.revision) return { ...run, verdicts, contacts };
  const stillOpenFrom = run.position - table.offsetSeconds - LONGEST_OPEN_SECONDS;
  const skippedUntil = Math.max(run.skippedUntil, stillOpenFrom);
  return { ...run, revision, verdicts, contacts, skippedUntil, replay: [] };
}
