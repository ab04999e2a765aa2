import { clamp } from "../../../math";
import type { Size } from "../../../scene/play_area";
import type { Point, Scene } from "../../../scene/scene";

/** One frame of the overlay. The scene has the play area's size, which is in CSS px. */
export interface Drawing extends Size {
  scene: Scene;
  /** Seconds of the music, and of the chart. */
  position: number;
  time: number;
}

/** The nearest point that is at least `margin` inside the play area. */
export function inside({ width, height }: Size, { x, y }: Point, margin: Point): Point {
  return {
    x: clamp(x, margin.x - width / 2, width / 2 - margin.x),
    y: clamp(y, margin.y - height / 2, height / 2 - margin.y),
  };
}

export const isInside = ({ width, height }: Size, { x, y }: Point): boolean =>
  Math.abs(x) <= width / 2 && Math.abs(y) <= height / 2;

/** A point of the play area as an SVG transform, whose y runs down. */
export const moveTo = ({ x, y }: Point): string => `translate(${x.toFixed(1)} ${(-y).toFixed(1)})`;
