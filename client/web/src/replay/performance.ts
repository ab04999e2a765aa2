import type { Verdict } from "../judge/judge";
import { PRESETS } from "../judge/rules";
import type { Point, Scene } from "../scene/scene";
import { CANVAS_HEIGHT, CANVAS_WIDTH, type Note } from "../table/table";
import { type MissReason, reasonOfMiss } from "./miss_reason";
import type { Piece } from "./piece";
import { rejudge } from "./rejudge";
import { toCanvas } from "./steps";
import { type Stroke, strokesOf } from "./strokes";

export interface Judgement extends Verdict {
  /** The chart time from which it is shown. A miss is shown at its note, though it counts later. */
  shownAt: number;
  /** Where the note met its line, in px of the canvas. */
  point: Point;
  reason: MissReason | undefined;
  /** The play area's width over its height. */
  aspectRatio: number;
}

/** What some pieces of a run show, in the times of the revision that was played. */
export interface Performance {
  strokes: Stroke[];
  /** One for each note, the first, as the server keeps results. */
  judgements: Judgement[];
}

/** `scene` is the played revision's, and must not be one that is being drawn. */
export function performanceOf(pieces: readonly Piece[], scene: Scene): Performance {
  const judged = pieces.map((piece) => ({ piece, ...rejudge(piece, scene) }));
  const strokes = judged.flatMap((one) => strokesOf(one.piece, one, scene.table.offsetSeconds));
  const judgements = new Map<Note, Judgement>();
  scene.setMirrored(false);
  for (const { piece, verdicts } of judged) {
    scene.stretch(piece.scale_x, piece.scale_y);
    const aspectRatio = (CANVAS_WIDTH * piece.scale_x) / (CANVAS_HEIGHT * piece.scale_y);
    for (const verdict of verdicts) {
      const { note, grade, error, time } = verdict;
      if (judgements.has(note)) continue;
      const isMiss = grade === "miss";
      const shownAt = isMiss && error === undefined ? note.time : time;
      const point = toCanvas(
        scene.pose(note.line, shownAt).pointAt(scene.alongLine(note), 0),
        scene,
      );
      const reason = isMiss
        ? reasonOfMiss(verdict, strokes, scene, PRESETS[piece.preset])
        : undefined;
      judgements.set(note, { ...verdict, shownAt, point, reason, aspectRatio });
    }
  }
  return { strokes, judgements: [...judgements.values()] };
}
