import { NoteState } from "../judge/judge";
import type { Placement, Pose } from "../scene/scene";
import type { Note, NoteKind } from "../table/table";
import { centred, WHITE } from "./batch";
import { DRAWN_NOTE_WIDTH, skin } from "./skin";
import type { Surface, View } from "./view";

const MISS_FADE_SECONDS = 0.16;
const MISSED_HOLD_ALPHA = 0.5;
/** How far a note's picture reaches from its place, across the line. */
const NOTE_MARGIN_PX = 50;
const LAYERS: NoteKind[] = ["hold", "drag", "tap", "flick"];

interface VisibleNote {
  note: Note;
  pose: Pose;
  place: Placement;
  alpha: number;
}

/** The factor on a note's alpha that comes from being hit, missed or past. */
function alphaFactor(note: Note, state: NoteState, time: number): number {
  if (state === NoteState.Hit) return 0;
  if (note.kind === "hold") {
    if (time > note.endTime) return 0;
    return state === NoteState.Missed ? MISSED_HOLD_ALPHA : 1;
  }
  if (time <= note.time) return 1;
  return note.fake || state === NoteState.Skipped ? 0 : 1 - (time - note.time) / MISS_FADE_SECONDS;
}

function findNotes(
  { width, height }: Surface,
  { artwork, time, judge }: View,
): Record<NoteKind, VisibleNote[]> {
  const { scene } = artwork;
  const found: Record<NoteKind, VisibleNote[]> = { hold: [], drag: [], tap: [], flick: [] };
  for (const { line, index } of artwork.lanes) {
    if (!line.lane) continue;
    const now = scene.moment(line, line.lane, time);
    if (now.alpha < 0 && !line.lookaheadBeats) continue;
    const pose = scene.pose(line.index, time);
    const toMiddle = Math.abs(pose.x * pose.sin + pose.y * pose.cos);
    const toCorner = (width * Math.abs(pose.sin) + height * Math.abs(pose.cos)) / 2;
    const reach =
      (toMiddle + toCorner + NOTE_MARGIN_PX * scene.noteSize * scene.scaleX) / scene.scaleY;
    index.visit({ time, floor: now.floor, reach, linger: MISS_FADE_SECONDS }, (note) => {
      const share = alphaFactor(note, judge.stateOf(note), time);
      if (share <= 0) return;
      const place = scene.placeNote(now, note);
      if (!place.hidden) found[note.kind].push({ note, pose, place, alpha: share * place.alpha });
    });
  }
  return found;
}

export function drawNotes(surface: Surface, view: View): void {
  const { batch } = surface;
  const { notes, holdBody } = skin();
  const found = findNotes(surface, view);
  const thickness = view.artwork.scene.noteWidth / DRAWN_NOTE_WIDTH;
  for (const kind of LAYERS) {
    for (const { note, pose, place, alpha } of found[kind]) {
      const sprite = note.highlighted ? notes[kind].highlighted : notes[kind].plain;
      const width = (sprite.width * place.width) / DRAWN_NOTE_WIDTH;
      const height = sprite.height * thickness * place.thickness * (note.above ? 1 : -1);
      const color = note.style.tint ?? WHITE;
      const { along, head, tail } = place;
      if (kind === "hold") {
        batch.draw(
          holdBody,
          pose,
          [along - width / 2, head, along + width / 2, tail],
          color,
          alpha,
        );
        batch.draw(notes.hold.plain, pose, centred(width, height / 2.5, along, tail), color, alpha);
      }
      batch.draw(sprite, pose, centred(width, height, along, head), color, alpha);
    }
  }
}
