import type { Reply } from "../api/schema";
import { lastAtMost } from "../table/curves";

type Stretches = Reply<"/api/v1/charts/{id}/beats">["stretches"];

/** The divisions of a beat that charters use. */
const DENOMINATORS = [1, 2, 3, 4, 5, 6, 8, 12, 16, 24, 32, 48];
/** A position that is this many beats from a fraction stands on it. */
const SAME_BEAT = 1e-4;

/** Where a revision's beats lie in the music, from the server's table. Positions are its seconds. */
export class Beats {
  private readonly beats: number[];
  private readonly positions: number[];

  constructor(private readonly stretches: Stretches) {
    this.beats = stretches.map(({ beat }) => beat);
    this.positions = stretches.map(({ position }) => position);
  }

  beatAt(position: number): number {
    const stretch = this.stretches[Math.max(lastAtMost(this.positions, position), 0)];
    return stretch.beat + (position - stretch.position) / stretch.seconds_per_beat;
  }

  positionOf(beat: number): number {
    const stretch = this.stretches[Math.max(lastAtMost(this.beats, beat), 0)];
    return stretch.position + (beat - stretch.beat) * stretch.seconds_per_beat;
  }

  /** The position of the next multiple of `beats`, which is negative to go back. */
  step(position: number, beats: number): number {
    const steps = Math.floor((this.beatAt(position) + Math.sign(beats) * SAME_BEAT) / beats);
    return this.positionOf((steps + 1) * beats);
  }
}

/** As RPE writes it, such as "12:1/4", or with decimals if it is negative or on no such fraction. */
export function formatBeat(beat: number): string {
  const isNear = (over: number): boolean =>
    Math.abs(Math.round(beat * over) / over - beat) < SAME_BEAT;
  const denominator = DENOMINATORS.find(isNear);
  if (denominator === undefined || beat < -SAME_BEAT) return beat.toFixed(2);
  const parts = Math.round(beat * denominator);
  const whole = Math.floor(parts / denominator);
  return `${whole}:${parts - whole * denominator}/${denominator}`;
}

/** Reads "12", "12.25" or "12:1/4", also as a Chinese keyboard types them. */
export function parseBeat(typed: string): number | undefined {
  const plain = typed.normalize("NFKC").replace("。", ".").replace("、", "/").trim();
  const found = /^(-?\d+(?:\.\d+)?)(?:\s*[:+ ]\s*(\d+)\s*\/\s*(\d+))?$/.exec(plain);
  if (!found) return undefined;
  const [, whole, numerator = "0", denominator = "1"] = found;
  const beat = Number(whole) + Number(numerator) / Number(denominator);
  return Number.isFinite(beat) ? beat : undefined;
}
