import type { Judge } from "../judge/judge";
import type { Grade } from "../judge/rules";
import type { NoteIndex } from "../scene/note_index";
import type { Scene } from "../scene/scene";
import type { Line, Note } from "../table/table";
import type { VideoPicture } from "../video/video_set";
import type { Batch, Sprite } from "./batch";
import type { Labels } from "./labels";
import type { Animation } from "./pictures";

/** A chart with all that drawing it takes. */
export interface Artwork {
  scene: Scene;
  /** In the order of drawing. */
  lines: Line[];
  lanes: { line: Line; index: NoteIndex }[];
  textures: Map<string, Animation>;
  /** The chart's own, by their files' names. */
  fonts: Map<string, FontFace>;
  backdrop: Sprite | undefined;
}

/** A burst where a note was hit. */
export interface Effect {
  note: Note;
  grade: Grade;
  time: number;
}

/** One frame's state of play. */
export interface View {
  artwork: Artwork;
  /** Chart seconds. */
  time: number;
  judge: Judge;
  effects: readonly Effect[];
  name: string;
  level: string;
  comboLabel: string;
  /** The share of the song that has passed. */
  progress: number;
  /** Absent while effects and videos are turned off. */
  extras?: {
    videos: readonly VideoPicture[];
    /** The share of the canvas's width and height at which effects are drawn. */
    resolution: number;
  };
}

/** Where a frame is drawn: the play area, in CSS px. */
export interface Surface {
  batch: Batch;
  labels: Labels;
  width: number;
  height: number;
}
