import { PiecewiseCubic, Track } from "../src/table/curves";
import type { Line, Note, NoteStyle, Table } from "../src/table/table";

export type NoteSketch = Pick<Note, "kind" | "time"> & Partial<Omit<Note, "style"> & NoteStyle>;

const STYLE: NoteStyle = {
  yOffset: 0,
  speed: 1,
  visibleSeconds: 999999,
  size: 1,
  alpha: 255,
  judgeArea: 1,
  tint: undefined,
  effectTint: undefined,
  hitsound: undefined,
};

/** A table of one line through the middle, whose speed is 10 unless `floor` says otherwise. */
export function tableOf(
  sketches: NoteSketch[],
  changes: Partial<Line> = {},
  floor = new PiecewiseCubic([0], [0, 10, 0, 0]),
): Table {
  const notes = sketches.map((sketch, id): Note => {
    const endTime = sketch.endTime ?? sketch.time;
    const floors = { floor: floor.at(sketch.time), endFloor: floor.at(endTime) };
    const usual = { id, line: 0, index: id, x: 0, above: true, fake: false, highlighted: false };
    return { ...usual, ...sketch, ...floors, endTime, style: { ...STYLE, ...sketch } };
  });
  const [zero, one, unset] = [0, 1, -1].map((value) => new Track(value));
  const controls = { alphaControl: one, posControl: one, sizeControl: one, yControl: one };
  const line: Line = {
    index: 0,
    father: undefined,
    rotatesWithFather: false,
    covers: true,
    isGif: false,
    attachedUi: undefined,
    zOrder: 0,
    texture: "",
    anchor: [0.5, 0.5],
    x: [],
    y: [],
    angle: [],
    alpha: [new Track(255)],
    scaleX: one,
    scaleY: one,
    color: [unset, unset, unset],
    gifShare: zero,
    gifRunsFrom: zero,
    texts: [],
    textIndex: unset,
    textProgress: zero,
    lookaheadBeats: undefined,
    lane: { floor, incline: zero, ...controls, notes },
    ...changes,
  };
  return {
    offsetSeconds: 0,
    aspectRatio: 1.5,
    forcesAspectRatio: false,
    lineLength: 1,
    backgroundDim: 0.6,
    hasPaint: false,
    extra: { effects: [], videos: [], unusable: [] },
    hitsounds: [],
    fonts: [],
    lines: [line],
    notes,
    realNotes: notes.filter((note) => !note.fake).sort((a, b) => a.time - b.time),
  };
}
