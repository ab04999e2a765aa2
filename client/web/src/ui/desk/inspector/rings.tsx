import type { VNode } from "preact";
import { stripHalfWidth } from "../../../judge/strip";
import { clamp } from "../../../math";
import type { Note, Table } from "../../../table/table";
import type { Place } from "../../place_link";
import { type Drawing, inside, isInside, moveTo } from "./drawing";

/** Seconds by which a place may be off its note, as the server rounds times. */
const SAME_SECONDS = 0.002;
/** A ring stays this long after its note, and a strip shows this long to each side of it. */
const LINGER_SECONDS = 0.3;
/** Of a note's width. */
const RING_RADIUS = 0.62;

export function ringedNotes(table: Table, { notes = [], position }: Place): Note[] {
  return notes.flatMap(({ line, note }) => {
    const ofLine = table.lines[line]?.lane?.notes ?? [];
    if (note !== undefined) return ofLine.slice(note, note + 1);
    return ofLine.filter(
      ({ time }) => Math.abs(time + table.offsetSeconds - position) < SAME_SECONDS,
    );
  });
}

/** A dashed ring stands for a note that is due, but hidden or off the screen. */
function Ring({ drawing, note }: { drawing: Drawing; note: Note }): VNode | null {
  const { scene } = drawing;
  const line = scene.table.lines[note.line];
  if (!line.lane || drawing.time > note.endTime + LINGER_SECONDS) return null;
  const time = Math.min(drawing.time, note.endTime);
  const { along, head, hidden, alpha } = scene.placeNote(scene.moment(line, line.lane, time), note);
  const point = scene.pose(note.line, time).pointAt(along, head);
  const isSeen = !hidden && alpha > 0 && isInside(drawing, point);
  if (!isSeen && time < note.time - LINGER_SECONDS) return null;
  return (
    <circle
      class={isSeen ? "ring" : "ring unseen"}
      transform={moveTo(inside(drawing, point, { x: 0, y: 0 }))}
      r={RING_RADIUS * scene.noteWidth}
    />
  );
}

/** The band in which a touch counts for the note. */
function Strip({ drawing, note }: { drawing: Drawing; note: Note }): VNode | null {
  const { scene, time, width, height } = drawing;
  if (note.fake || Math.abs(time - clamp(time, note.time, note.endTime)) > LINGER_SECONDS)
    return null;
  const pose = scene.pose(note.line, time);
  const halfWidth = stripHalfWidth(note) * scene.scaleX;
  const reach = Math.hypot(pose.x, pose.y) + width + height;
  return (
    <rect
      class="strip"
      transform={`${moveTo(pose)} rotate(${pose.angle})`}
      x={scene.alongLine(note) - halfWidth}
      y={-reach}
      width={2 * halfWidth}
      height={2 * reach}
    />
  );
}

interface Props {
  drawing: Drawing;
  notes: readonly Note[];
  withStrips: boolean;
}

export function Rings({ drawing, notes, withStrips }: Props): VNode {
  return (
    <g>
      {withStrips && notes.map((note) => <Strip key={note.id} drawing={drawing} note={note} />)}
      {notes.map((note) => (
        <Ring key={`ring ${note.id}`} drawing={drawing} note={note} />
      ))}
    </g>
  );
}
