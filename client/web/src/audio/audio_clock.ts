// Works out what leaves the speaker when. All times are seconds. An offset is audio time less local time.
//
// A browser has two clocks for that. Its output timestamp allows for the latency, but is the
// system's guess: after a start or a drop-out, PulseAudio's can wander by 10 ms and more for ten
// seconds. How far it has rendered says nothing of the latency, but keeps step with the device. So
// this follows the rendering, and takes only the latency from the timestamps, when they are steady.

import { mean, median } from "../math";

export interface ClockReading {
  local: number;
  /** The offset of what was last rendered. A late turn of the audio thread only makes it lower. */
  rendered: number;
  /** The offset of what the browser says is being heard. */
  stamped: number;
}

/** Many turns of the audio thread, so that one of them is on time. */
const BLOCK = 0.25;
const BLOCKS_KEPT = 48;
/** Timestamps that differ by more within a block have a drop-out between them, or a resampler. */
const LARGEST_BLOCK_SPREAD = 0.003;
/** Rendering that usually moves more than this from block to block keeps no step with the device. */
const UNEVEN_RENDERING = 0.000_4;
const BLOCKS_TO_TELL_UNEVEN = 14;
/** Blocks of timestamps that are averaged where the rendering is of no use. */
const AVERAGED_BLOCKS = 5;

/** The first guess of the latency comes from these, before the timestamps have had time to wander. */
const FIRST_BLOCKS = 4;
/** It counts as if it had varied by this much. */
const FIRST_SPREAD = 0.001;
/** A wander may rest at its peak. So for this long after a drop-out, only a clear change counts. */
const WANDER_LASTS = 13;
/** Later guesses come from so many blocks. A wander can stand at one value for twenty. */
const STEADY_BLOCKS = 24;
/** A latency that has varied by less than this is taken as known. */
const STEADY_SPREAD = 0.000_6;
/** For each second of its age, a guess counts as this much less steady. */
const AGEING = 0.000_01;
/** A change is clear if it is this, and several times the spread of its readings besides. */
const CLEAR_CHANGE = 0.003;
const CLEAR_SPREADS = 4;
/** No wander goes this far. The sound has moved to another device, and all begins anew. */
const OTHER_DEVICE = 0.05;
/** Under a second is enough for a first guess, which a microphone then corrects. */
const BLOCKS_TO_HOLD = 3;

interface Block extends ClockReading {
  isClean: boolean;
}

interface Latency {
  seconds: number;
  /** By how much it varied while it was measured. */
  spread: number;
  measuredAt: number;
}

const spreadOf = (values: number[]): number => Math.max(...values) - Math.min(...values);

function blockOf(readings: ClockReading[]): Block {
  const stamps = readings.map((reading) => reading.stamped);
  return {
    local: readings[readings.length - 1].local,
    rendered: Math.max(...readings.map((reading) => reading.rendered)),
    stamped: mean(stamps),
    isClean: spreadOf(stamps) < LARGEST_BLOCK_SPREAD,
  };
}

export class AudioClock {
  /** Those of the last BLOCK seconds. */
  private readings: ClockReading[] = [];
  private blocks: Block[] = [];
  private blockBegan: number | undefined;
  private cleanBlocks = 0;
  private blocksSinceDropOut = 0;
  private rendersEvenly = true;
  private latency: Latency | undefined;
  /** A guess of the latency that hold() has fixed, and later by how much that was too long. */
  private held: { seconds: number } | { excess: number } | undefined;

  /** The offset of what is being heard. It needs one reading. */
  get offset(): number {
    const now = blockOf(this.readings);
    const { latency, held } = this;
    if (!latency || !this.rendersEvenly)
      return mean([...this.blocks.slice(-AVERAGED_BLOCKS), now].map((block) => block.stamped));
    if (held && "seconds" in held) return now.rendered - held.seconds;
    return now.rendered - latency.seconds - (held?.excess ?? 0);
  }

  /** Call it every few frames. */
  add(reading: ClockReading): void {
    const recent = this.readings.filter(({ local }) => local > reading.local - BLOCK);
    this.readings = [...recent, reading];
    this.blockBegan ??= reading.local;
    if (reading.local - this.blockBegan < BLOCK) return;
    this.blockBegan = reading.local;
    const block = blockOf(this.readings);
    const blocks = (this.blocks = [...this.blocks, block].slice(-BLOCKS_KEPT));
    const moves = blocks.slice(1).map(({ rendered }, i) => Math.abs(rendered - blocks[i].rendered));
    this.rendersEvenly = moves.length < BLOCKS_TO_TELL_UNEVEN || median(moves) < UNEVEN_RENDERING;
    const hasDroppedOut = !block.isClean || (moves.at(-1) ?? 0) > LARGEST_BLOCK_SPREAD;
    this.blocksSinceDropOut = hasDroppedOut ? 0 : this.blocksSinceDropOut + 1;
    if (block.isClean) this.guessLatency(block.local);
  }

  /**
   * Keeps the present error of the latency for good, since a microphone is about to measure it
   * along with all else. A real change of the latency is still followed. False if it is too early.
   */
  hold(): boolean {
    if (this.blocks.length < BLOCKS_TO_HOLD) return false;
    if (this.latency) this.held ??= { seconds: this.latency.seconds };
    return true;
  }

  private guessLatency(now: number): void {
    const clean = this.blocks.filter((block) => block.isClean).slice(-STEADY_BLOCKS);
    const latencies = clean.map(({ rendered, stamped }) => rendered - stamped);
    const guess = { seconds: median(latencies), spread: spreadOf(latencies), measuredAt: now };
    const { latency, held } = this;
    if (++this.cleanBlocks <= FIRST_BLOCKS || !latency) {
      this.latency = { ...guess, spread: FIRST_SPREAD };
      return;
    }
    const isFar = (seconds: number): boolean => Math.abs(seconds - latency.seconds) > OTHER_DEVICE;
    if (latencies.slice(-FIRST_BLOCKS).every(isFar)) {
      this.blocks = [];
      this.cleanBlocks = 0;
      this.latency = this.held = undefined;
      return;
    }
    if (clean.length < STEADY_BLOCKS) return;
    const change = Math.abs(guess.seconds - latency.seconds);
    const isClearChange = change > CLEAR_CHANGE + CLEAR_SPREADS * guess.spread;
    const isSteadier =
      this.blocksSinceDropOut * BLOCK > WANDER_LASTS &&
      guess.spread <= latency.spread + AGEING * (now - latency.measuredAt);
    if (!isClearChange && !isSteadier) return;
    this.latency = guess;
    if (held && "seconds" in held && guess.spread < STEADY_SPREAD)
      this.held = { excess: held.seconds - guess.seconds };
  }
}
