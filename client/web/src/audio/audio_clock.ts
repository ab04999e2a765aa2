// Works out what leaves the speaker when. All times are seconds. An offset is audio time less local time.
//
// A browser has two clocks for that. Its output timestamp allows for the latency, but is the
// system's guess: after a start or a drop-out, PulseAudio's wanders by 10 ms for ten seconds. How
// far it has rendered says nothing of the latency, but keeps step with the device. So this follows
// the rendering, and takes the latency from when the two clocks have kept the steadiest distance.

import { mean, median } from "../math";

export interface ClockReading {
  local: number;
  /** The offset of what was last rendered. A late turn of the audio thread only makes it lower. */
  rendered: number;
  /** The offset of what the browser says is being heard. */
  stamped: number;
}

/** Many turns of the audio thread, so that one of them is on time. */
const BLOCK = 0.4;
/** Longer than the 1.5 s for which PulseAudio keeps to one guess. */
const STEADY_BLOCKS = 8;
const BLOCKS_KEPT = 30;
/** For each second of its age, a latency counts as this much less steady. So a real change wins. */
const AGEING = 0.000_02;
/** No guess is this far off: the sound has moved to another device. */
const LARGEST_WANDER = 0.025;
/** Rendering that usually moves more than this from block to block keeps no step with the device. */
const UNEVEN_RENDERING = 0.000_3;
/** Blocks of timestamps that are averaged then. Where a browser resamples, they jitter by 10 ms. */
const AVERAGED_BLOCKS = 3;
/** A latency that has varied by less than this is taken as known. */
const SETTLED_SPREAD = 0.000_6;
/** With these, one block that has a drop-out in it is outvoted. */
const BLOCKS_TO_HOLD = 3;

interface Latency {
  seconds: number;
  /** By how much it varied while it was measured. */
  spread: number;
  measuredAt: number;
}

const spreadOf = (values: number[]): number => Math.max(...values) - Math.min(...values);

/** The readings as one. */
const summed = (readings: ClockReading[]): ClockReading => ({
  local: readings[readings.length - 1].local,
  rendered: Math.max(...readings.map((reading) => reading.rendered)),
  stamped: mean(readings.map((reading) => reading.stamped)),
});

export class AudioClock {
  /** Those of the last BLOCK seconds. */
  private readings: ClockReading[] = [];
  private blocks: ClockReading[] = [];
  private blockBegan: number | undefined;
  private latency: Latency | undefined;
  private rendersEvenly = true;
  /** A first guess of the latency that is to stay, and by how much it has turned out too long. */
  private held: { seconds: number } | { excess: number } | undefined;

  /** The offset of what is being heard. It needs one reading. */
  get offset(): number {
    const now = summed(this.readings);
    if (!this.latency) return now.stamped;
    if (this.rendersEvenly) return now.rendered - this.usedLatency(this.latency);
    return mean([...this.blocks.slice(-AVERAGED_BLOCKS), now].map((block) => block.stamped));
  }

  /**
   * Keeps the present error of the latency for good, since a microphone is about to measure it
   * along with all else. A real change of the latency is still followed. False if it is too early.
   */
  hold(): boolean {
    if (!this.latency || this.blocks.length < BLOCKS_TO_HOLD) return false;
    this.held ??= { seconds: this.latency.seconds };
    return true;
  }

  /** Call it every few frames. */
  add(reading: ClockReading): void {
    this.readings = [
      ...this.readings.filter(({ local }) => local > reading.local - BLOCK),
      reading,
    ];
    this.blockBegan ??= reading.local;
    if (reading.local - this.blockBegan < BLOCK) return;
    this.blockBegan = reading.local;
    this.addBlock(summed(this.readings));
  }

  private usedLatency({ seconds }: Latency): number {
    if (!this.held) return seconds;
    return "seconds" in this.held ? this.held.seconds : seconds + this.held.excess;
  }

  private addBlock(block: ClockReading): void {
    const latencyOf = ({ rendered, stamped }: ClockReading): number => rendered - stamped;
    const isFar = (other: ClockReading): boolean =>
      Math.abs(latencyOf(other) - (this.latency?.seconds ?? 0)) > LARGEST_WANDER;
    // Twice, since a block with a drop-out in it says nothing.
    if (isFar(block) && this.blocks.slice(-1).every(isFar)) {
      this.blocks = [];
      this.latency = this.held = undefined;
    }
    const blocks = (this.blocks = [...this.blocks, block].slice(-BLOCKS_KEPT));

    const latencies = blocks.slice(-STEADY_BLOCKS).map(latencyOf);
    const spread = latencies.length < STEADY_BLOCKS ? Infinity : spreadOf(latencies);
    const { latency } = this;
    if (!latency || spread <= latency.spread + AGEING * (block.local - latency.measuredAt)) {
      this.latency = { seconds: median(latencies), spread, measuredAt: block.local };
      if (spread < SETTLED_SPREAD && this.held && "seconds" in this.held)
        this.held = { excess: this.held.seconds - this.latency.seconds };
    }
    const moves = blocks.slice(1).map(({ rendered }, i) => Math.abs(rendered - blocks[i].rendered));
    this.rendersEvenly = moves.length < STEADY_BLOCKS || median(moves) < UNEVEN_RENDERING;
  }
}
