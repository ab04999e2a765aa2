import type { Verdict } from "../judge/judge";
import type { Windows } from "../judge/rules";
import { distanceInStrip } from "../judge/strip";
import type { Scene } from "../scene/scene";
import { toPlayArea } from "./steps";
import { pointAt, type Stroke } from "./strokes";

/** A press that is further from a note than this many real seconds was not meant for it. */
const MEANT_WITHIN_SECONDS = 0.4;
const LOOK_INTERVAL_SECONDS = 0.02;

export type MissReason =
  /** `error` is in real seconds. */
  | { cause: "outOfTime"; error: number }
  | { cause: "letGo" | "otherNote" | "beside" | "noSwipe" | "noTouch" };

/** What most likely went wrong. `scene` is in the shape of the player's screen, and not mirrored. */
export function reasonOfMiss(
  { note, error, rate }: Verdict,
  strokes: readonly Stroke[],
  scene: Scene,
  windows: Windows,
): MissReason {
  if (error !== undefined) return { cause: "letGo" };
  const errorAt = (time: number): number => (time - note.time) / rate;
  const isInStrip = (stroke: Stroke, time: number): boolean => {
    const point = pointAt(stroke, time);
    return distanceInStrip(scene, note, point && toPlayArea(point, scene), time) !== undefined;
  };
  const presses = strokes
    .filter(({ landing }) => landing !== "earlier")
    .filter(({ start }) => Math.abs(errorAt(start)) <= MEANT_WITHIN_SECONDS)
    .sort((a, b) => Math.abs(errorAt(a.start)) - Math.abs(errorAt(b.start)));
  const stray = presses.find((s) => s.landing === "nothing" && isInStrip(s, s.start));
  const outOfTime: MissReason | undefined = stray && {
    cause: "outOfTime",
    error: errorAt(stray.start),
  };

  if (note.kind === "tap" || note.kind === "hold") {
    const [early, late] = windows.good;
    const inTime = presses.filter(({ start }) => errorAt(start) >= early && errorAt(start) <= late);
    if (inTime.some((s) => s.landing === "nothing")) return { cause: "beside" };
    if (outOfTime) return outOfTime;
    return { cause: inTime.some((s) => isInStrip(s, s.start)) ? "otherNote" : "noTouch" };
  }

  let wasAnyDown = false;
  for (let error = -windows.dragFlick; error <= windows.dragFlick; error += LOOK_INTERVAL_SECONDS) {
    const time = note.time + error * rate;
    const reach = LOOK_INTERVAL_SECONDS * rate;
    const down = strokes.filter(({ start, end }) => start < time + reach && time <= end);
    if (note.kind === "flick" && down.some((s) => isInStrip(s, time))) return { cause: "noSwipe" };
    wasAnyDown ||= down.length > 0;
  }
  return outOfTime ?? { cause: wasAnyDown ? "beside" : "noTouch" };
}
