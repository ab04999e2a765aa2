// A piece of a replay, as the server has it: some seconds of a run, which can be judged by themselves.

import type { Schemas } from "../api/schema";
import type { Snapshot } from "../judge/snapshot";
import { decodeSteps, encodeSteps, timeOfTick } from "./steps";

export const REPLAY_FORMAT = 1;

export type Piece = Schemas["ReplayPiece"];

/** JSON has no infinity. */
export const finiteOrNull = (value: number): number | null =>
  Number.isFinite(value) ? value : null;

export function packSnapshot({ opened, reached, unsettled, freeUntil }: Snapshot): Piece["judge"] {
  return {
    opened,
    reached,
    unsettled: unsettled.map(({ index, touch }) => ({
      note: index,
      grade: touch && (touch.grade === "good" ? "good" : "perfect"),
      error: touch?.error,
      loose_since: touch?.looseSince,
    })),
    free_until: finiteOrNull(freeUntil),
  };
}

export function unpackSnapshot(judge: Piece["judge"]): Snapshot {
  return {
    opened: judge.opened,
    reached: judge.reached,
    unsettled: judge.unsettled.map(({ note, grade, error = 0, loose_since: looseSince }) => ({
      index: note,
      touch: grade && { grade, error, looseSince },
    })),
    freeUntil: judge.free_until ?? -Infinity,
  };
}

/** The piece up to a chart time. Nothing if no step is left. */
export function cutAt(piece: Piece, time: number, offsetSeconds: number): Piece | undefined {
  if (piece.end - offsetSeconds <= time) return piece;
  const steps = decodeSteps(piece.steps);
  const firstLater = steps.findIndex(({ tick }) => timeOfTick(tick, piece.rate) > time);
  if (firstLater === 0) return undefined;
  const end = Math.max(piece.start, time + offsetSeconds);
  return { ...piece, end, steps: encodeSteps(firstLater < 0 ? steps : steps.slice(0, firstLater)) };
}
