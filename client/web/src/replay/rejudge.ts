import { Fingers } from "../judge/fingers";
import { Judge, type Verdict } from "../judge/judge";
import { PRESETS } from "../judge/rules";
import type { Scene } from "../scene/scene";
import { type Piece, unpackSnapshot } from "./piece";
import { decodeSteps, type Step, timeOfTick, toPlayArea } from "./steps";

export interface JudgedPiece {
  /** In the order in which they were made. */
  verdicts: Verdict[];
  steps: Step[];
  /** The presses that hit a note. */
  hits: Set<Step>;
}

/** Judges a piece again. `scene` is of its revision, and is left in the shape of its screen. */
export function rejudge(piece: Piece, scene: Scene): JudgedPiece {
  scene.stretch(piece.scale_x, piece.scale_y);
  scene.setMirrored(piece.mirrored);
  const judged: JudgedPiece = { verdicts: [], steps: decodeSteps(piece.steps), hits: new Set() };
  const fingers = new Fingers();
  const judge = new Judge(scene, PRESETS[piece.preset], fingers, {
    onHit: () => undefined,
    onVerdict: (verdict) => judged.verdicts.push(verdict),
  });
  judge.resume(unpackSnapshot(piece.judge));
  const { rate } = piece;
  for (const step of judged.steps) {
    const { kind } = step;
    const moment = { time: timeOfTick(step.tick, rate), rate, endsAt: piece.ends_at ?? Infinity };
    const point = step.point && toPlayArea(step.point, scene);
    const { changes } = judge;
    if (kind === "look") judge.advance(moment);
    else if (kind === "lift") fingers.lift(`${step.finger}`);
    else fingers.press(`${step.finger}`, point, moment.time);
    if (kind === "swipe" && point) judge.swipe(point, moment);
    if (kind === "press") judge.press(point, moment);
    if (kind === "press" && judge.changes !== changes) judged.hits.add(step);
  }
  return judged;
}
