import type { Fingers } from "../judge/fingers";
import type { Judge, Moment } from "../judge/judge";
import type { Preset } from "../judge/rules";
import type { Point, Scene } from "../scene/scene";
import { finiteOrNull, packSnapshot, type Piece, REPLAY_FORMAT } from "./piece";
import { encodeSteps, type Step, tickAt, timeOfTick, toCanvas } from "./steps";

/** Real time. A page that crashes loses at most this much of its replay. */
const LONGEST_PIECE_MS = 10_000;
/** Keeps a piece far below the server's limit. */
const MOST_STEPS = 4000;
/** Where the judge does not need to know, a finger's path is noted this often in real time. */
export const SAMPLE_MS = 50;
/** A resting finger trembles by less than this many px of the canvas. */
const TREMBLE_PX = 6;

/** All of a piece that stays the same from its start to its end. */
type Setup = Pick<Piece, "rate" | "preset" | "mirrored" | "scale_x" | "scale_y" | "ends_at">;

interface Trace {
  finger: number;
  /** What the steps say so far, and since when. */
  noted: Point | undefined;
  notedAt: number;
  latest: Point | undefined;
}

const distanceOf = ({ noted, latest }: Trace): number =>
  noted && latest ? Math.hypot(latest.x - noted.x, latest.y - noted.y) : 0;

/**
 * One piece of a replay while it is played. A call of the judge that changes nothing is left out,
 * and before any other each finger is noted exactly. So the same steps give the same grades.
 */
export class Take {
  private readonly setup: Setup;
  private readonly opening: Piece["judge"];
  private readonly freeUntil: number;
  private readonly steps: Step[] = [];
  private readonly traces = new Map<string, Trace>();
  private firstTick: number;
  private lastTick: number;

  constructor(
    private readonly judge: Judge,
    private readonly scene: Scene,
    private readonly fingers: Fingers,
    preset: Preset,
    moment: Moment,
  ) {
    this.setup = {
      rate: moment.rate,
      preset,
      mirrored: scene.xSign < 0,
      scale_x: scene.scaleX,
      scale_y: scene.scaleY,
      ends_at: finiteOrNull(moment.endsAt),
    };
    this.opening = packSnapshot(judge.snapshot());
    this.freeUntil = judge.freeUntil;
    this.firstTick = this.lastTick = tickAt(moment.time, moment.rate);
  }

  /** Whether this piece has room for the moment, and is played in the same way. */
  reaches({ rate, endsAt }: Moment): boolean {
    const { setup, scene } = this;
    return (
      this.lastTick - this.firstTick < LONGEST_PIECE_MS &&
      this.steps.length < MOST_STEPS &&
      this.freeUntil === this.judge.freeUntil &&
      setup.rate === rate &&
      setup.ends_at === finiteOrNull(endsAt) &&
      setup.mirrored === scene.xSign < 0 &&
      setup.scale_x === scene.scaleX &&
      setup.scale_y === scene.scaleY
    );
  }

  /** The judge has looked at the notes and fingers. */
  noteLook(moment: Moment, hadEffect: boolean): void {
    const tick = this.tickOf(moment);
    for (const [id, trace] of this.traces) {
      if (this.fingers.down.has(id)) continue;
      if (distanceOf(trace) >= TREMBLE_PX) this.noteFinger("move", trace, tick);
      this.steps.push({ kind: "lift", tick, finger: trace.finger, point: undefined });
      this.traces.delete(id);
    }
    for (const id of this.fingers.down.keys()) {
      const isNew = !this.traces.has(id);
      const trace = this.follow(id);
      const isDue = Math.abs(tick - trace.notedAt) >= SAMPLE_MS && distanceOf(trace) >= TREMBLE_PX;
      const isNeeded = hadEffect && distanceOf(trace) > 0;
      if (isNew || isDue || isNeeded) this.noteFinger("move", trace, tick);
    }
    if (hadEffect) this.steps.push({ kind: "look", tick, finger: 0, point: undefined });
  }

  noteInput(kind: "press" | "swipe", id: string, moment: Moment): void {
    this.noteFinger(kind, this.follow(id), this.tickOf(moment));
  }

  /** Nothing if nothing happened. */
  finish(id: string): Piece | undefined {
    if (this.steps.length === 0) return undefined;
    const positionOf = (tick: number): number =>
      timeOfTick(tick, this.setup.rate) + this.scene.table.offsetSeconds;
    return {
      format: REPLAY_FORMAT,
      piece: id,
      start: positionOf(this.firstTick),
      end: positionOf(this.lastTick),
      ...this.setup,
      judge: this.opening,
      steps: encodeSteps(this.steps),
    };
  }

  /** An input may be from before the last frame, so ticks do not always rise. */
  private tickOf({ time, rate }: Moment): number {
    const tick = tickAt(time, rate);
    this.firstTick = Math.min(this.firstTick, tick);
    this.lastTick = Math.max(this.lastTick, tick);
    return tick;
  }

  private follow(id: string): Trace {
    const trace = this.traces.get(id) ?? this.newTrace(id);
    const point = this.fingers.down.get(id)?.point;
    trace.latest = point && toCanvas(point, this.scene);
    return trace;
  }

  private newTrace(id: string): Trace {
    const taken = [...this.traces.values()].map(({ finger }) => finger);
    let finger = 0;
    while (taken.includes(finger)) finger++;
    const trace = { finger, noted: undefined, notedAt: 0, latest: undefined };
    this.traces.set(id, trace);
    return trace;
  }

  private noteFinger(kind: Step["kind"], trace: Trace, tick: number): void {
    this.steps.push({ kind, tick, finger: trace.finger, point: trace.latest });
    trace.noted = trace.latest;
    trace.notedAt = tick;
  }
}
