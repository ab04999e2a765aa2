// Finds when a sweep first reached the microphone. An echo can be louder than the direct sound,
// but never earlier. So it finds the clearest arrival, and then looks back for the first one.

import { SAMPLE_RATE } from "../decode";
import { MatchedFilter } from "./matched_filter";
import type { Direction } from "./sweep";

/** Why there is no arrival. `echo`: a faint one comes before the clear one, and may be the direct sound. */
export type Doubt = "unheard" | "noisy" | "echo";

/** A sweep is looked for this far to each side of where it is expected. */
export const SEARCH_SECONDS = 0.5;

const samplesIn = (seconds: number): number => Math.round(seconds * SAMPLE_RATE);

/** An echo that has gone 20 m further than the direct sound. */
const LOOK_BACK = samplesIn(0.06);
/** The noise is measured over this stretch, just before the look back. */
const NOISE_SPAN = samplesIn(0.08);
/** From the foot of an arrival to its peak. */
const RISE = samplesIn(0.0006);
/** Before a true arrival this stretch is quiet. Before a burst of talk or a late echo it is not. */
const ONSET_SPAN = samplesIn(0.01);
const LEAD_IN = LOOK_BACK + NOISE_SPAN;

// Multiples of the noise's root mean square. Steady noise passes k times that once in exp(k²) tries.
const SUSPECT_OVER_NOISE = 4;
const CERTAIN_OVER_NOISE = 6;
/** The strongest arrival must be this strong, or the noise could hide a direct sound of a fifth of it. */
const STRONGEST_OVER_NOISE = 5 * SUSPECT_OVER_NOISE;
/** An arrival's own side lobes stay under this share of it. */
const SUSPECT_SHARE = 1 / 40;
/** A first arrival that is fainter than this share of the strongest may be an artefact. */
const CERTAIN_SHARE = 1 / 12;
/** The quietest that a recording can be, as after a digital mute. It is about one bit in 16. */
const LEAST_NOISE = 1e-3;

type Level = (from: number, to: number) => number;

/** Gives the root mean square of any stretch. */
function levelsOf(envelope: Float32Array): Level {
  const energies = new Float64Array(envelope.length + 1);
  envelope.forEach((value, i) => (energies[i + 1] = energies[i] + value ** 2));
  return (from, to) =>
    Math.max(Math.sqrt((energies[to] - energies[from]) / (to - from)), LEAST_NOISE);
}

function indexOfMost(from: number, to: number, valueAt: (index: number) => number): number {
  let best = from;
  for (let i = from, most = -Infinity; i < to; i++) {
    const value = valueAt(i);
    if (value <= most) continue;
    best = i;
    most = value;
  }
  return best;
}

function firstArrivalIn(envelope: Float32Array): number | Doubt {
  const level = levelsOf(envelope);
  const noiseBefore = (lag: number): number => level(lag - LEAD_IN, lag - LOOK_BACK);
  const levelBefore = (lag: number): number => level(lag - RISE - ONSET_SPAN, lag - RISE);
  const peakIn = (from: number, length: number): number =>
    indexOfMost(from, Math.min(from + length, envelope.length), (i) => envelope[i]);
  // Not the loudest, which may be the fading turn before, or the other sweep smeared out.
  const clearest = indexOfMost(
    LEAD_IN,
    envelope.length,
    (i) => envelope[i] / Math.max(noiseBefore(i), levelBefore(i)),
  );
  const noise = noiseBefore(clearest);
  if (envelope[clearest] < CERTAIN_OVER_NOISE * noise) return "unheard";
  const strongest = envelope[peakIn(clearest, LOOK_BACK)];
  if (strongest < STRONGEST_OVER_NOISE * noise) return "noisy";

  const suspect = Math.max(SUSPECT_OVER_NOISE * noise, SUSPECT_SHARE * envelope[clearest]);
  let foot = clearest - LOOK_BACK;
  while (envelope[foot] < suspect) foot++;
  const peak = peakIn(foot, RISE);
  if (envelope[peak] < CERTAIN_OVER_NOISE * Math.max(noise, levelBefore(foot))) return "noisy";
  if (envelope[peak] < CERTAIN_SHARE * strongest) return "echo";

  // The rising edge comes before any echo off the table, which shifts the peak.
  let edge = foot - RISE;
  while (envelope[edge] < envelope[peak] / 2) edge++;
  return edge;
}

export class ArrivalFinder {
  private readonly filter: MatchedFilter;

  constructor(direction: Direction) {
    this.filter = new MatchedFilter(direction, LEAD_IN + samplesIn(2 * SEARCH_SECONDS));
  }

  /** `expected` and the result are the sweep's start, in seconds of the recording. */
  find(recording: Float32Array, expected: number): number | Doubt {
    const first = samplesIn(expected - SEARCH_SECONDS) - LEAD_IN;
    const arrival = firstArrivalIn(this.filter.envelope(recording, first));
    return typeof arrival === "number" ? (first + arrival) / SAMPLE_RATE : arrival;
  }
}
