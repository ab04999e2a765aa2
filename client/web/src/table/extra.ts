// A chart's effects and videos, as the player has them. Times are chart seconds.

import type { Track } from "./curves";

export const VIDEO_SCALES = ["cropCenter", "inside", "fit"] as const;
export type VideoScale = (typeof VIDEO_SCALES)[number];

export interface Shader {
  /** Of the preset, or of the package's file. */
  name: string;
  isPreset: boolean;
  /** Of a file: GLSL ES 1.00. */
  source: string;
  /** The uniforms that have a default, each with one, two or four numbers. */
  defaults: Map<string, number[]>;
}

/** Runs from `start` up to `end`, on the picture that the effects before it have left. */
export interface ShaderEffect {
  start: number;
  end: number;
  shader: Shader;
  /** It then also covers the score and the pause sign. */
  isGlobal: boolean;
  /** The uniforms that it sets, with a track for each component. */
  variables: Map<string, Track[]>;
}

export interface Video {
  /** A file of the package. */
  file: string;
  start: number;
  scale: VideoScale;
  /** The line with which it moves and turns, and whose colour it takes. */
  line: number | undefined;
  alpha: Track;
  /** The picture is multiplied by 1 − dim. */
  dim: Track;
}

/** Effects and videos are in the order of drawing. */
export interface Extra {
  effects: ShaderEffect[];
  videos: Video[];
  /** The names of the first few shaders and videos that the server could not find or read. */
  unusable: string[];
}
