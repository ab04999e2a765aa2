// Where lines and notes are. The twin of common/scene, on a canvas that is stretched to the screen.

import { clamp } from "../math";
import { sumAt } from "../table/curves";
import { FLOOR_UNIT_PX, NOTE_WIDTH_PX, OPAQUE } from "../table/table";
import type { Lane, Line, Note, Table } from "../table/table";

/** A note that rests on its line must not flicker behind it through rounding. */
const COVER_SLACK_PX = 0.05;
const RADIANS = Math.PI / 180;
// See Line.lookaheadBeats.
const FIRST_ALPHA_CODE = -2;
const LOOKAHEAD_ALPHA = -100;
const ALPHA_PER_BEAT = 10;
/** At an incline of 90°, a note that is this far from its line has moved to its middle. */
const INCLINE_DEPTH_PX = 360;

export interface Point {
  x: number;
  y: number;
}

/** A line's place in the play area, whose origin is in the middle, with y up. */
export class Pose {
  x = 0;
  y = 0;
  /** Clockwise degrees. */
  angle = 0;
  cos = 1;
  sin = 0;

  turnTo(angle: number): this {
    this.angle = angle;
    this.cos = Math.cos(angle * RADIANS);
    this.sin = Math.sin(angle * RADIANS);
    return this;
  }

  /** Takes a point given along and across the line to the play area. */
  pointAt(along: number, across: number): Point {
    return {
      x: this.x + along * this.cos + across * this.sin,
      y: this.y - along * this.sin + across * this.cos,
    };
  }

  /** How far along the line a point of the play area lies. */
  along(point: Point): number {
    return (point.x - this.x) * this.cos - (point.y - this.y) * this.sin;
  }
}

/** All that a line gives its notes at one time. */
export interface LaneMoment {
  line: Line;
  lane: Lane;
  time: number;
  floor: number;
  alpha: number;
  inclineSine: number;
}

/** A note along and across its line, mirrored already if it falls from the back. */
export interface Placement {
  along: number;
  head: number;
  tail: number;
  width: number;
  /** A factor on the height of its picture. */
  thickness: number;
  /** From 0 to 1. */
  alpha: number;
  /** Whether its line's cover or alpha hides it, or it has not appeared yet. */
  hidden: boolean;
}

function alphaHides({ line, alpha, time }: LaneMoment, note: Note): boolean {
  if (alpha >= 0) return false;
  const beats = line.lookaheadBeats;
  if (!beats || alpha > FIRST_ALPHA_CODE) return true;
  if (alpha > LOOKAHEAD_ALPHA) return false;
  const beatsShown = (LOOKAHEAD_ALPHA - alpha) / ALPHA_PER_BEAT;
  return beats.at(note.time) - beats.at(time) > beatsShown;
}

export class Scene {
  /** Px of the play area for each px of the canvas. Sizes follow `scaleX`. */
  scaleX = 1;
  scaleY = 1;
  /** −1 while left and right are swapped, and otherwise 1. */
  xSign = 1;
  /** The player's own factor on the size of notes. It changes nothing in judging. */
  noteSize = 1;
  private readonly poses: Pose[];
  private readonly posedAt: Float64Array;

  constructor(readonly table: Table) {
    this.poses = table.lines.map(() => new Pose());
    this.posedAt = new Float64Array(table.lines.length).fill(NaN);
  }

  stretch(scaleX: number, scaleY: number): void {
    if (scaleX === this.scaleX && scaleY === this.scaleY) return;
    this.scaleX = scaleX;
    this.scaleY = scaleY;
    this.posedAt.fill(NaN);
  }

  setMirrored(isMirrored: boolean): void {
    const xSign = isMirrored ? -1 : 1;
    if (xSign === this.xSign) return;
    this.xSign = xSign;
    this.posedAt.fill(NaN);
  }

  /** Of a note whose own size is 1, in px of the play area. */
  get noteWidth(): number {
    return NOTE_WIDTH_PX * this.noteSize * this.scaleX;
  }

  /** Where a note meets its line, in px of the play area from the line's middle. */
  alongLine(note: Note): number {
    return note.x * this.xSign * this.scaleX;
  }

  /** With all fathers applied. The result is overwritten by a call for another time. */
  pose(index: number, time: number): Pose {
    if (this.posedAt[index] === time) return this.poses[index];
    // A loop, since fathers may nest deeper than the call stack.
    const stale: Line[] = [];
    for (let i: number | undefined = index; i !== undefined && this.posedAt[i] !== time;) {
      stale.push(this.table.lines[i]);
      i = this.table.lines[i].father;
    }
    for (let line = stale.pop(); line; line = stale.pop()) this.place(line, time);
    return this.poses[index];
  }

  moment(line: Line, lane: Lane, time: number): LaneMoment {
    return {
      line,
      lane,
      time,
      floor: lane.floor.at(time),
      alpha: sumAt(line.alpha, time),
      inclineSine: Math.sin(lane.incline.at(time) * RADIANS),
    };
  }

  placeNote(now: LaneMoment, note: Note): Placement {
    const { lane, time } = now;
    const { style } = note;
    const isHold = note.kind === "hold";
    const hasStarted = time >= note.time;
    const headGap = isHold && hasStarted ? 0 : FLOOR_UNIT_PX * (note.floor - now.floor);
    const distance = headGap + style.yOffset;
    const speed = style.speed * lane.yControl.at(distance);
    const head = speed * headGap;
    const tail = isHold ? speed * FLOOR_UNIT_PX * (note.endFloor - now.floor) : head;
    const xFactor = isHold
      ? 1
      : lane.posControl.at(distance) * (1 - (now.inclineSine * distance) / INCLINE_DEPTH_PX);
    const size = isHold ? 1 : lane.sizeControl.at(distance);
    const side = note.above ? this.scaleY : -this.scaleY;
    const lift = style.speed * style.yOffset;
    const isCovered = now.line.covers && !hasStarted && tail < -COVER_SLACK_PX;
    return {
      along: this.alongLine(note) * xFactor,
      head: side * (head + lift),
      tail: side * (tail + lift),
      width: this.noteWidth * style.size * size,
      thickness: size,
      alpha: clamp((style.alpha / OPAQUE) * lane.alphaControl.at(distance), 0, 1),
      hidden: isCovered || alphaHides(now, note) || time < note.time - style.visibleSeconds,
    };
  }

  /** Needs the father's pose at the same time. */
  private place(line: Line, time: number): void {
    const pose = this.poses[line.index];
    const x = sumAt(line.x, time) * this.xSign * this.scaleX;
    const y = sumAt(line.y, time) * this.scaleY;
    const father = line.father === undefined ? undefined : this.poses[line.father];
    const point = father ? father.pointAt(x, y) : { x, y };
    pose.x = point.x;
    pose.y = point.y;
    const angle = sumAt(line.angle, time) * this.xSign;
    pose.turnTo(angle + (father && line.rotatesWithFather ? father.angle : 0));
    this.posedAt[line.index] = time;
  }
}
