import { FLOOR_UNIT_PX, type Lane, type Note } from "../table/table";

const NOTES_IN_A_LEAF = 4;

/** What a run of notes spans, in time and in floor. */
interface Bounds {
  appears: number;
  starts: number;
  ends: number;
  lowest: number;
  highest: number;
  slowestSpeed: number;
  furthestOffset: number;
}

type Branch = { bounds: Bounds } & ({ notes: Note[] } | { halves: [Branch, Branch] });

function boundsOf({ time, endTime, floor, endFloor, style }: Note): Bounds {
  return {
    appears: time - style.visibleSeconds,
    starts: time,
    ends: Math.max(time, endTime),
    lowest: Math.min(floor, endFloor),
    highest: Math.max(floor, endFloor),
    slowestSpeed: Math.abs(style.speed),
    furthestOffset: Math.abs(style.yOffset),
  };
}

function merged(a: Bounds, b: Bounds): Bounds {
  return {
    appears: Math.min(a.appears, b.appears),
    starts: Math.min(a.starts, b.starts),
    ends: Math.max(a.ends, b.ends),
    lowest: Math.min(a.lowest, b.lowest),
    highest: Math.max(a.highest, b.highest),
    slowestSpeed: Math.min(a.slowestSpeed, b.slowestSpeed),
    furthestOffset: Math.max(a.furthestOffset, b.furthestOffset),
  };
}

function buildTree(notes: Note[]): Branch {
  if (notes.length <= NOTES_IN_A_LEAF) return { bounds: notes.map(boundsOf).reduce(merged), notes };
  const middle = Math.floor(notes.length / 2);
  const halves: [Branch, Branch] = [
    buildTree(notes.slice(0, middle)),
    buildTree(notes.slice(middle)),
  ];
  return { bounds: merged(halves[0].bounds, halves[1].bounds), halves };
}

export interface Sight {
  time: number;
  floor: number;
  /** How far from the line, in px of the canvas, a note can still be on screen. */
  reach: number;
  /** How long after its end a note is still drawn. */
  linger: number;
}

/**
 * Finds the notes of a line that may be on screen, without looking at the others. It is a tree
 * over time with bounds on the floor, because a floor may stand still or run backwards.
 */
export class NoteIndex {
  private readonly root: Branch;
  private readonly leastYControl: number;

  constructor(lane: Lane) {
    this.root = buildTree([...lane.notes].sort((a, b) => a.time - b.time));
    this.leastYControl = Math.max(0, lane.yControl.lowerBound());
  }

  /** Visits the latest first, so that drawing in this order puts the next note on top. */
  visit(sight: Sight, visitor: (note: Note) => void, branch = this.root): void {
    const { time, floor } = sight;
    const { bounds } = branch;
    if (time < bounds.appears || time > bounds.ends + sight.linger) return;
    // A hold that has started keeps its head on the line, wherever the floor goes.
    if (time < bounds.starts) {
      const gap = FLOOR_UNIT_PX * Math.max(bounds.lowest - floor, floor - bounds.highest);
      if (bounds.slowestSpeed * (gap * this.leastYControl - bounds.furthestOffset) > sight.reach)
        return;
    }
    if ("notes" in branch) {
      for (let i = branch.notes.length - 1; i >= 0; i--) visitor(branch.notes[i]);
    } else {
      this.visit(sight, visitor, branch.halves[1]);
      this.visit(sight, visitor, branch.halves[0]);
    }
  }
}
