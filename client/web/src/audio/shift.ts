// Decoders disagree by 12 to 44 ms on where an MP3 starts. The server's decoding is the one that
// counts, so this finds its excerpts in the browser's decoding, and moves that to fit.

import { clamp } from "../math";

/** As common/derive/player/sound_excerpts.cpp writes it. Samples are those of the file's own rate. */
export interface SoundExcerpts {
  sample_rate: number;
  samples_per_mean: number;
  excerpts: { start: number; means: number[] }[];
}

/** The part of an AudioBuffer that is needed here. */
export type Samples = Pick<AudioBuffer, "sampleRate" | "numberOfChannels" | "getChannelData">;

/** The longest delay that a LAME header can state, that header's own frame, and the decoder's delay. */
const MOST_SHIFT_SAMPLES = 4095 + 1152 + 529;
/** The energy of what differs, as a share of the excerpts' own. Resampling alone stays far below. */
const MOST_MISMATCH = 0.25;

const channelsOf = (sound: Samples): Float32Array[] =>
  Array.from({ length: sound.numberOfChannels }, (_, channel) => sound.getChannelData(channel));

/** The server's kind of mean, beginning at each of `count` of its samples from `first` on. */
function meansOf(
  sound: Samples,
  server: SoundExcerpts,
  first: number,
  count: number,
): Float32Array {
  const channels = channelsOf(sound);
  const ratio = sound.sampleRate / server.sample_rate;
  const span = server.samples_per_mean;
  // A sample stands for the time from half a step before it to half a step after it.
  const edgeOf = (sample: number): number => (first + sample - 0.5) * ratio + 0.5;
  const from = Math.floor(edgeOf(0));
  const sums = new Float64Array(Math.ceil(edgeOf(count + span)) - from + 2);
  for (let i = 1; i < sums.length; i++) {
    sums[i] = sums[i - 1];
    for (const channel of channels) sums[i] += clamp(channel[from + i - 1] ?? 0, -1, 1);
  }
  const sumBefore = (sample: number): number => {
    const place = edgeOf(sample) - from;
    const whole = Math.floor(place);
    return sums[whole] + (place - whole) * (sums[whole + 1] - sums[whole]);
  };
  const values = span * ratio * channels.length;
  return new Float32Array(count).map((_, i) => (sumBefore(i + span) - sumBefore(i)) / values);
}

/**
 * How many seconds later `sound` has the excerpts than the server. Nothing if no one shift fits
 * them all: then the browser has stopped early, or has lost its place at some damage.
 */
export function findShift(sound: Samples, server: SoundExcerpts): number | undefined {
  const span = server.samples_per_mean;
  const pairs = server.excerpts.map(({ start, means }) => {
    const count = means.length * span + 2 * MOST_SHIFT_SAMPLES;
    return {
      wanted: Float32Array.from(means),
      energy: means.reduce((sum, mean) => sum + mean * mean, 0),
      found: meansOf(sound, server, start - MOST_SHIFT_SAMPLES, count),
    };
  });
  /** Gives up at `limit`, which a wrong shift soon reaches. */
  const mismatchAt = (shift: number, limit: number): number => {
    let mismatch = 0;
    for (const { wanted, energy, found } of pairs) {
      for (let i = 0; i < wanted.length && mismatch < limit; i++) {
        const difference = wanted[i] - found[MOST_SHIFT_SAMPLES + shift + i * span];
        mismatch += (difference * difference) / energy;
      }
    }
    return mismatch;
  };
  let best: number | undefined;
  let least = MOST_MISMATCH;
  // From the smallest shift outwards, so that it wins among equals.
  for (let step = 0; step <= 2 * MOST_SHIFT_SAMPLES; step++) {
    const shift = step % 2 === 0 ? step / 2 : -(step + 1) / 2;
    const mismatch = mismatchAt(shift, least);
    if (mismatch < least) [best, least] = [shift, mismatch];
  }
  return best === undefined ? undefined : best / server.sample_rate;
}

/** Moves the sound earlier by `seconds`. It does so in place, since a song takes tens of MB. */
export function removeShift(sound: Samples, seconds: number): void {
  const shift = Math.round(seconds * sound.sampleRate);
  if (shift === 0) return;
  for (const samples of channelsOf(sound)) {
    if (shift > 0) samples.copyWithin(0, shift).fill(0, -shift);
    else samples.copyWithin(-shift, 0).fill(0, 0, -shift);
  }
}
