// A chart as the player has it. Lengths are px of the 1350 × 900 canvas with y up, angles are
// clockwise degrees, and times are chart seconds (the music's position less the offset).

import type { PiecewiseCubic, Track } from "./curves";
import type { Extra } from "./extra";

export const CANVAS_WIDTH = 1350;
export const CANVAS_HEIGHT = 900;
export const FLOOR_UNIT_PX = 120;
export const NOTE_WIDTH_PX = 178;
/** The alpha of a line or note that is fully visible. */
export const OPAQUE = 255;

export const NOTE_KINDS = ["tap", "hold", "flick", "drag"] as const;
export type NoteKind = (typeof NOTE_KINDS)[number];

export const UI_PARTS = ["pause", "score", "comboNumber", "combo", "bar", "name", "level"] as const;
export type UiPart = (typeof UI_PARTS)[number];

export interface NoteStyle {
  yOffset: number;
  speed: number;
  visibleSeconds: number;
  size: number;
  /** From 0 to 255. */
  alpha: number;
  judgeArea: number;
  /** 0xRRGGBB. */
  tint: number | undefined;
  effectTint: number | undefined;
  /** A file of the package. */
  hitsound: string | undefined;
}

export interface Note {
  /** Its place among all notes of the chart. */
  id: number;
  line: number;
  /** Its place in its line, in the file's order. */
  index: number;
  kind: NoteKind;
  time: number;
  endTime: number;
  floor: number;
  endFloor: number;
  x: number;
  above: boolean;
  fake: boolean;
  /** Another note has the same time. */
  highlighted: boolean;
  style: NoteStyle;
}

/** The notes of a line, and all that moves them along it. */
export interface Lane {
  floor: PiecewiseCubic;
  incline: Track;
  alphaControl: Track;
  posControl: Track;
  sizeControl: Track;
  yControl: Track;
  notes: Note[];
}

export interface TextEvent {
  start: string;
  end: string;
  /** A file of the package, or empty for the player's own font. */
  font: string;
}

export interface Line {
  index: number;
  father: number | undefined;
  rotatesWithFather: boolean;
  covers: boolean;
  isGif: boolean;
  attachedUi: UiPart | undefined;
  zOrder: number;
  /** A file of the package, or empty for the built-in line. */
  texture: string;
  anchor: [number, number];
  /** Layers, which add up. */
  x: Track[];
  y: Track[];
  angle: Track[];
  alpha: Track[];
  scaleX: Track;
  scaleY: Track;
  /** Red, green and blue. They are negative while the line has the player's own colour. */
  color: [Track, Track, Track];
  /** Where an event has put the GIF, in rounds of it. */
  gifShare: Track;
  /** The time from which the GIF runs on from there by itself. */
  gifRunsFrom: Track;
  texts: TextEvent[];
  textIndex: Track;
  textProgress: Track;
  /**
   * The beat at each time, for a PEC line with alpha codes. An alpha from −2 to −99 shows all its
   * notes, and one of −(100 + 10n) those up to n beats ahead.
   */
  lookaheadBeats: PiecewiseCubic | undefined;
  lane: Lane | undefined;
}

export interface Table {
  offsetSeconds: number;
  aspectRatio: number;
  /** Whether the play area keeps that ratio on a narrower screen too. */
  forcesAspectRatio: boolean;
  /** A factor on the length of the built-in line. */
  lineLength: number;
  backgroundDim: number;
  /** Paint events, which the player leaves out. */
  hasPaint: boolean;
  extra: Extra;
  hitsounds: string[];
  fonts: string[];
  lines: Line[];
  /** Fake ones too, by `id`. */
  notes: Note[];
  /** The notes that count, by time. */
  realNotes: Note[];
}
