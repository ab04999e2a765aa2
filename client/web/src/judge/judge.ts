import type { Point, Scene } from "../scene/scene";
import type { Note } from "../table/table";
import type { Fingers } from "./fingers";
import { gradeOf, HOLD_FREE_END, HOLD_GAP, DRAG_FLICK_PENALTY } from "./rules";
import { type Grade, ROUNDING_MARGIN, type Windows } from "./rules";
import type { Snapshot, Touch } from "./snapshot";
import { distanceInStrip } from "./strip";
import { Tally } from "./tally";

/** An instant of play. */
export interface Moment {
  /** Chart seconds. */
  time: number;
  /** Chart seconds for each real one. Above 0. */
  rate: number;
  /** The chart time at which the music ends, and with it every hold. */
  endsAt: number;
}

export interface Verdict {
  note: Note;
  grade: Grade;
  /** Real seconds. Drags, flicks and notes that were never touched have none. */
  error: number | undefined;
  rate: number;
  /** The chart time at which it came to count. */
  time: number;
}

/** A hold's head was hit, or a drag or flick was caught. The note counts only later. */
export interface Contact {
  note: Note;
  grade: Grade;
  /** Real seconds. */
  error: number;
  time: number;
}

/** All that a judge has concluded, from which another judge can go on. */
export interface Progress {
  /** In the order in which they were made. */
  verdicts: readonly Verdict[];
  contacts: readonly Contact[];
  /** A note before this chart time that has neither was not played. */
  skippedUntil: number;
}

export const NO_PROGRESS = {
  verdicts: [],
  contacts: [],
  skippedUntil: -Infinity,
} satisfies Progress;

export interface JudgeListener {
  /** A note is struck, or a hold is begun. */
  onHit(note: Note, grade: Grade, moment: Moment): void;
  /** A note counts. */
  onVerdict(verdict: Verdict): void;
}

export enum NoteState {
  Waiting,
  /** A drag or flick that was caught early, and counts at its time. */
  Caught,
  Held,
  Hit,
  Missed,
  /** It lies in a part that this device did not play. */
  Skipped,
}

const UNSETTLED = [NoteState.Waiting, NoteState.Caught, NoteState.Held];
/** Seconds within which two notes count as being at the same time. */
const SAME_TIME = 1e-6;

const isDragOrFlick = (note: Note): boolean => note.kind === "drag" || note.kind === "flick";

/** Judges one pass over a chart. It reads no clock: each call says when it happens. */
export class Judge {
  readonly tally: Tally;
  /** The holds that are being held. */
  readonly grips = new Map<Note, Touch>();
  /** Also of the notes that have counted since, as a step back may open them again. */
  readonly contacts = new Map<Note, Contact>();
  skippedUntil = -Infinity;
  /** Holds may be let go until this time, as they must be to use the pause menu. */
  freeUntil = -Infinity;
  /** Rises whenever a press, a swipe or the passing of time has had an effect on a note. */
  changes = 0;
  private readonly states: Uint8Array;
  private readonly notes: readonly Note[];
  /** The notes that can be judged now, by time. Those from `next` on are still too far ahead. */
  private open: Note[] = [];
  private next = 0;

  /** With no `fingers` it plays by itself. */
  constructor(
    private readonly scene: Scene,
    private readonly windows: Windows,
    private readonly fingers: Fingers | undefined,
    private readonly listener: JudgeListener,
    earlier: Progress = NO_PROGRESS,
  ) {
    this.notes = scene.table.realNotes;
    this.states = new Uint8Array(scene.table.notes.length);
    this.tally = new Tally(this.notes.length);
    for (const contact of earlier.contacts) this.takeContact(contact);
    for (const verdict of earlier.verdicts) this.takeVerdict(verdict);
    this.skippedUntil = earlier.skippedUntil;
    this.openUntil(this.skippedUntil);
    for (const note of this.open) {
      const wasSkipped = note.time < this.skippedUntil && this.stateOf(note) === NoteState.Waiting;
      if (wasSkipped) this.states[note.id] = NoteState.Skipped;
    }
    this.dropSettled();
  }

  stateOf(note: Note): NoteState {
    return this.states[note.id];
  }

  /** Passes over the notes before a moment. They are not missed; autoplay counts them as hit. */
  skipTo(moment: Moment): void {
    const { time } = moment;
    this.openUntil(time);
    if (this.fingers) this.skippedUntil = time;
    for (const note of this.open) {
      if (note.time >= time) continue;
      if (this.fingers) this.skip(note);
      else if (note.endTime < time) this.settle(note, "perfect", 0, moment);
    }
    this.dropSettled();
  }

  snapshot(): Snapshot {
    const { notes } = this;
    let reached = notes.length;
    while (reached > 0 && this.stateOf(notes[reached - 1]) === NoteState.Waiting) reached--;
    const unsettled: Snapshot["unsettled"] = [];
    for (let index = 0; index < reached; index++) {
      const note = notes[index];
      if (!UNSETTLED.includes(this.stateOf(note))) continue;
      const touch = this.grips.get(note) ?? this.contacts.get(note);
      unsettled.push({ index, touch: touch && { looseSince: undefined, ...touch } });
    }
    return { opened: this.next, reached, unsettled, freeUntil: this.freeUntil };
  }

  /** Makes a new judge go on as the one in the snapshot would. */
  resume({ opened, reached, unsettled, freeUntil }: Snapshot): void {
    for (const note of this.notes.slice(0, reached)) this.skip(note);
    for (const { index, touch } of unsettled) {
      const note = this.notes[index];
      this.states[note.id] = NoteState.Waiting;
      if (touch) this.takeContact({ ...touch, note, time: note.time }, touch.looseSince);
    }
    this.open = this.notes.slice(0, opened);
    this.next = opened;
    this.freeUntil = freeUntil;
    this.dropSettled();
  }

  /** Settles all that is due. Call it on each logic step, and before and after each input. */
  advance(moment: Moment): void {
    this.openNear(moment);
    for (const note of this.open) {
      if (this.stateOf(note) === NoteState.Waiting) this.updateWaiting(note, moment);
      const state = this.stateOf(note);
      if (state === NoteState.Held) this.updateHeld(note, moment);
      if (state === NoteState.Caught && moment.time >= note.time) {
        this.strike(note, "perfect", undefined, moment);
      }
    }
    this.dropSettled();
  }

  /** A finger lands, or with no point, a key goes down. It judges at most one note. */
  press(point: Point | undefined, moment: Moment): void {
    this.openNear(moment);
    let best: { note: Note; rank: number; distance: number } | undefined;
    for (const note of this.open) {
      if (this.stateOf(note) !== NoteState.Waiting || !this.isInWindow(note, moment)) continue;
      const distance = distanceInStrip(this.scene, note, point, moment.time);
      if (distance === undefined) continue;
      const rank = Math.abs(errorOf(note, moment)) + (isDragOrFlick(note) ? DRAG_FLICK_PENALTY : 0);
      // The note nearest in time wins. Of two at the same time, the one nearest the finger does.
      const isTie = best !== undefined && Math.abs(best.rank - rank) < SAME_TIME;
      if (!best || (isTie ? distance < best.distance : rank < best.rank)) {
        best = { note, rank, distance };
      }
    }
    if (!best) return;
    const { note } = best;
    const error = errorOf(note, moment);
    if (!isDragOrFlick(note))
      this.strike(note, gradeOf(this.windows, error) ?? "bad", error, moment);
    // A key cannot swipe, so its press is its flick.
    else if (note.kind === "drag" || !point) this.catch(note, moment);
  }

  /** A finger is moving fast enough for a flick. */
  swipe(point: Point, moment: Moment): void {
    this.openNear(moment);
    const flick = this.open.find(
      (note) =>
        note.kind === "flick" &&
        this.stateOf(note) === NoteState.Waiting &&
        this.isInWindow(note, moment) &&
        distanceInStrip(this.scene, note, point, moment.time) !== undefined,
    );
    if (flick) this.catch(flick, moment);
  }

  private updateWaiting(note: Note, moment: Moment): void {
    const latest = isDragOrFlick(note) ? this.windows.dragFlick : this.windows.good[1];
    if (!this.fingers) {
      if (moment.time >= note.time) this.strike(note, "perfect", 0, moment);
    } else if (errorOf(note, moment) > latest + ROUNDING_MARGIN) {
      this.settle(note, "miss", undefined, moment);
    } else if (note.kind === "drag" && this.isInWindow(note, moment)) {
      if (this.isTouched(note, moment)) this.catch(note, moment);
    }
  }

  private updateHeld(note: Note, moment: Moment): void {
    const grip = this.grips.get(note);
    if (!grip) return;
    const endTime = Math.min(note.endTime, moment.endsAt);
    const watchedUntil = Math.min(moment.time, endTime - HOLD_FREE_END * moment.rate);
    const gap = watchedUntil - Math.max(grip.looseSince ?? Infinity, this.freeUntil);
    if (gap > HOLD_GAP * moment.rate + ROUNDING_MARGIN)
      this.settle(note, "miss", grip.error, moment);
    else if (moment.time >= endTime) this.settle(note, grip.grade, grip.error, moment);
    else this.updateGrip(grip, this.isTouched(note, moment), moment);
  }

  private updateGrip(grip: Touch, isTouched: boolean, { time }: Moment): void {
    const looseSince = isTouched ? undefined : (grip.looseSince ?? time);
    if (looseSince !== grip.looseSince) this.changes++;
    grip.looseSince = looseSince;
  }

  private strike(note: Note, grade: Grade, error: number | undefined, moment: Moment): void {
    this.listener.onHit(note, grade, moment);
    if (note.kind !== "hold") return this.settle(note, grade, error, moment);
    this.takeContact({ note, grade, error: error ?? 0, time: moment.time });
  }

  private catch(note: Note, { time }: Moment): void {
    this.takeContact({ note, grade: "perfect", error: 0, time });
  }

  private skip(note: Note): void {
    this.states[note.id] = NoteState.Skipped;
    this.grips.delete(note);
    this.contacts.delete(note);
  }

  private settle(
    note: Note,
    grade: Grade,
    error: number | undefined,
    { rate, time }: Moment,
  ): void {
    const verdict = { note, grade, error, rate, time };
    this.takeVerdict(verdict);
    this.listener.onVerdict(verdict);
  }

  private takeContact(contact: Contact, looseSince?: number): void {
    const { note, grade, error } = contact;
    this.changes++;
    this.contacts.set(note, contact);
    this.states[note.id] = note.kind === "hold" ? NoteState.Held : NoteState.Caught;
    if (note.kind === "hold") this.grips.set(note, { grade, error, looseSince });
  }

  private takeVerdict({ note, grade, error }: Verdict): void {
    this.changes++;
    this.states[note.id] = grade === "miss" ? NoteState.Missed : NoteState.Hit;
    this.grips.delete(note);
    this.tally.add(grade, error);
  }

  private isInWindow(note: Note, moment: Moment): boolean {
    const error = errorOf(note, moment);
    if (isDragOrFlick(note)) return Math.abs(error) <= this.windows.dragFlick + ROUNDING_MARGIN;
    const grade = gradeOf(this.windows, error);
    return grade !== undefined && (grade !== "bad" || note.kind === "tap");
  }

  private isTouched(note: Note, { time }: Moment): boolean {
    const { fingers, scene } = this;
    return fingers?.some((f) => distanceInStrip(scene, note, f.point, time) !== undefined) ?? true;
  }

  private openNear({ time, rate }: Moment): void {
    const widest = Math.max(-this.windows.bad, this.windows.dragFlick);
    this.openUntil(time + widest * rate + SAME_TIME);
  }

  private openUntil(time: number): void {
    while (this.next < this.notes.length && this.notes[this.next].time <= time) {
      const note = this.notes[this.next++];
      if (UNSETTLED.includes(this.stateOf(note))) this.open.push(note);
    }
  }

  private dropSettled(): void {
    this.open = this.open.filter((note) => UNSETTLED.includes(this.stateOf(note)));
  }
}

function errorOf(note: Note, { time, rate }: Moment): number {
  return (time - note.time) / rate;
}
