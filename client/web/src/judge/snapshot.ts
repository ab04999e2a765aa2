import type { Grade } from "./rules";

/** A drag or flick that is caught, or a hold that is held. */
export interface Touch {
  grade: Grade;
  /** Real seconds. */
  error: number;
  /** When the last finger left a hold's strip. */
  looseSince: number | undefined;
}

/**
 * All that decides how a judge goes on, without its score. So it stays small, however long the
 * song. Notes are numbered by time, as in `Table.realNotes`.
 */
export interface Snapshot {
  /** How many notes have come near enough to be judged. */
  opened: number;
  /** This note and all after it are still waiting. */
  reached: number;
  /** The notes before `reached` that do not count yet. One with no touch is waiting. */
  unsettled: { index: number; touch: Touch | undefined }[];
  freeUntil: number;
}
