import type { Point, Scene } from "../scene/scene";
import type { Note } from "../table/table";
import { STRIP_HALF_WIDTH_PX } from "./rules";

/** In px of the canvas. */
export const stripHalfWidth = (note: Note): number => STRIP_HALF_WIDTH_PX * note.style.judgeArea;

/**
 * How far the point is from the middle of the note's strip at a chart time, or nothing if it is
 * outside. A key has no point, and is in every strip.
 */
export function distanceInStrip(
  scene: Scene,
  note: Note,
  point: Point | undefined,
  time: number,
): number | undefined {
  if (!point) return 0;
  const distance =
    Math.abs(scene.pose(note.line, time).along(point) - scene.alongLine(note)) / scene.scaleX;
  return distance <= stripHalfWidth(note) ? distance : undefined;
}
