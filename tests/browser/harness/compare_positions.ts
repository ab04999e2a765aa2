import { NoteIndex } from "../../../client/web/src/scene/note_index";
import { type Point, Pose, Scene } from "../../../client/web/src/scene/scene";
import { sumAt } from "../../../client/web/src/table/curves";
import { readTable } from "../../../client/web/src/table/read_table";
import type { Lane, Note } from "../../../client/web/src/table/table";

/** What scene_probe.cpp prints for one time. */
interface Snapshot {
  time: number;
  lines: (Point & { angle: number; alpha: number; scaleX: number; scaleY: number })[];
  notes: (Point & {
    line: number;
    index: number;
    length: number;
    width: number;
    alpha: number;
    shown: boolean;
  })[];
}

/** The player's largest differences from the C++ evaluator, whose snapshots come as JSON. */
export async function comparePositions(chart: string, speedModel: string, json: string) {
  const response = await fetch(`/app/tables/${chart}?speed_model=${speedModel}`);
  const table = readTable(new Uint8Array(await response.arrayBuffer()));
  const scene = new Scene(table);
  const indices = table.lines.map(({ lane }) => lane && new NoteIndex(lane));
  const worst = { px: 0, alpha: 0, notes: 0, wronglyShown: 0, notFound: 0 };
  const apart = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

  for (const { time, lines, notes } of JSON.parse(json) as Snapshot[]) {
    lines.forEach((wanted, i) => {
      const line = table.lines[i];
      const exact = Object.assign(new Pose(), wanted).turnTo(wanted.angle);
      const ends = [-2000, 2000].map((px) =>
        apart(scene.pose(i, time).pointAt(px, 0), exact.pointAt(px, 0)),
      );
      const scales = [line.scaleX.at(time) - wanted.scaleX, line.scaleY.at(time) - wanted.scaleY];
      worst.px = Math.max(worst.px, ...ends, ...scales.map((scale) => 2000 * Math.abs(scale)));
      worst.alpha = Math.max(worst.alpha, Math.abs(sumAt(line.alpha, time) - wanted.alpha) / 255);
    });
    for (const wanted of notes) {
      const line = table.lines[wanted.line];
      const note = (line.lane as Lane).notes[wanted.index];
      const now = scene.moment(line, line.lane as Lane, time);
      const place = scene.placeNote(now, note);
      const head = scene.pose(line.index, time).pointAt(place.along, place.head);
      const sizes = [place.tail - place.head - wanted.length, place.width - wanted.width];
      worst.px = Math.max(worst.px, apart(head, wanted), ...sizes.map(Math.abs));
      worst.alpha = Math.max(worst.alpha, Math.abs(place.alpha - wanted.alpha));
      worst.notes++;
      if (place.hidden === wanted.shown) worst.wronglyShown++;

      const found = new Set<Note>();
      const sight = { time, floor: now.floor, reach: Math.abs(place.head) + 0.01, linger: 0 };
      indices[line.index]?.visit(sight, (candidate) => found.add(candidate));
      if (wanted.shown && !found.has(note)) worst.notFound++;
    }
  }
  return worst;
}
