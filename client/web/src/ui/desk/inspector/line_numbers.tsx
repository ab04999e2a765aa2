import type { VNode } from "preact";
import type { Point } from "../../../scene/scene";
import { remembered } from "../../../settings";
import { sumAt } from "../../../table/curves";
import type { Line } from "../../../table/table";
import { type Drawing, inside, isInside, moveTo } from "./drawing";

export const showsLineNumbers = remembered<boolean>("lineNumbers", false);

/** An unseen line is numbered from this many seconds before a note of it. */
const NOTE_AHEAD_SECONDS = 1.5;
const TAG = { x: 32, y: 18 };
const HALF_TAG = { x: TAG.x / 2, y: TAG.y / 2 };

function linesWithNotesDue({ scene, time }: Drawing): Set<number> {
  const due = scene.table.notes.filter(
    (note) => note.endTime >= time && note.time < time + NOTE_AHEAD_SECONDS,
  );
  return new Set(due.map((note) => note.line));
}

/** Lines often lie on each other, so a tag moves towards the middle until it is free. */
function freePlace(drawing: Drawing, wanted: Point, taken: readonly Point[]): Point | undefined {
  const isFree = ({ x, y }: Point): boolean =>
    taken.every((other) => Math.abs(other.x - x) >= TAG.x || Math.abs(other.y - y) >= TAG.y);
  const toMiddle = { x: wanted.x > 0 ? -1 : 1, y: wanted.y < 0 ? 1 : -1 };
  const columns = Math.floor(drawing.width / 2 / (TAG.x + 1));
  for (let i = 0; i <= taken.length; i++) {
    const x = wanted.x + toMiddle.x * (TAG.x + 1) * (i % columns);
    const y = wanted.y + toMiddle.y * (TAG.y + 1) * Math.floor(i / columns);
    if (isFree({ x, y })) return { x, y };
  }
  return undefined;
}

/** The numbers that RPE gives the lines in sight. The `chosen` line always has its own. */
export function LineNumbers({ drawing, chosen }: { drawing: Drawing; chosen?: number }): VNode {
  const { scene, time } = drawing;
  const { lines } = scene.table;
  const showsAll = showsLineNumbers.value;
  const withNotes = showsAll ? linesWithNotesDue(drawing) : new Set();
  const isSeen = (line: Line): boolean => sumAt(line.alpha, time) > 0;
  const crossesScreen = ({ index }: Line): boolean => {
    const pose = scene.pose(index, time);
    const reach = drawing.width * Math.abs(pose.sin) + drawing.height * Math.abs(pose.cos);
    return Math.abs(pose.x * pose.sin + pose.y * pose.cos) <= reach / 2;
  };
  const isInSight = (line: Line): boolean =>
    withNotes.has(line.index) || (isSeen(line) && crossesScreen(line));
  const numbered = [
    ...lines.filter(({ index }) => index === chosen),
    ...lines.filter((line) => showsAll && line.index !== chosen && isInSight(line)),
  ];
  const taken: Point[] = [];
  return (
    <g class="line-numbers">
      {numbered.map((line) => {
        const pose = scene.pose(line.index, time);
        const nearMiddle = pose.pointAt(pose.along({ x: 0, y: 0 }), 0);
        const wanted = inside(drawing, isInside(drawing, pose) ? pose : nearMiddle, HALF_TAG);
        const point = freePlace(drawing, wanted, taken);
        if (!point) return null;
        taken.push(point);
        const look = line.index === chosen ? "chosen" : isSeen(line) ? undefined : "unseen";
        return (
          <g key={line.index} class={look} transform={moveTo(point)}>
            <rect x={-HALF_TAG.x} y={-HALF_TAG.y} width={TAG.x} height={TAG.y} rx={4} />
            <text>{line.index}</text>
          </g>
        );
      })}
    </g>
  );
}
