import type { Point } from "../scene/scene";
import { lastAtMost } from "../table/curves";
import type { Piece } from "./piece";
import type { JudgedPiece } from "./rejudge";
import { timeOfTick } from "./steps";
import { SAMPLE_MS } from "./take";

/** A finger or key from landing to lifting, within one piece. Times are chart seconds. */
export interface Stroke {
  /** Tells apart those that are down together. */
  finger: number;
  start: number;
  end: number;
  rate: number;
  /** `earlier` if it was down when the piece began. */
  landing: "hit" | "nothing" | "earlier";
  isLifted: boolean;
  /** The path, in px of the canvas with the mirror undone. A key has none. */
  times: number[];
  points: Point[];
}

export function strokesOf(piece: Piece, judged: JudgedPiece, offsetSeconds: number): Stroke[] {
  const { rate } = piece;
  const strokes: Stroke[] = [];
  const down = new Map<number, Stroke>();
  for (const step of judged.steps) {
    const { kind, finger, point } = step;
    const time = timeOfTick(step.tick, rate);
    let stroke = down.get(finger);
    if (kind === "look") continue;
    if (kind === "lift") {
      if (stroke) Object.assign(stroke, { end: time, isLifted: true });
      down.delete(finger);
      continue;
    }
    if (!stroke) {
      const pressed = judged.hits.has(step) ? "hit" : "nothing";
      const landing = kind === "press" ? pressed : "earlier";
      const end = piece.end - offsetSeconds;
      stroke = { finger, start: time, end, rate, landing, isLifted: false, times: [], points: [] };
      down.set(finger, stroke);
      strokes.push(stroke);
    }
    if (!point) continue;
    stroke.times.push(Math.max(time, stroke.times.at(-1) ?? time));
    stroke.points.push({ x: piece.mirrored ? -point.x : point.x, y: point.y });
  }
  return strokes;
}

/** Nothing for a key. */
export function pointAt({ times, points, rate }: Stroke, time: number): Point | undefined {
  const index = Math.max(lastAtMost(times, time), 0);
  const from = points.at(index);
  const to = points.at(index + 1);
  if (!from || !to) return from;
  // A longer gap in the path means that the finger was at rest.
  const leaves = Math.max(times[index], times[index + 1] - timeOfTick(2 * SAMPLE_MS, rate));
  if (time <= leaves) return from;
  const share = (time - leaves) / (times[index + 1] - leaves);
  return { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
}
