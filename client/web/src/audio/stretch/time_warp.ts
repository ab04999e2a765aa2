// Stretching smears an attack over the whole of its analysis window, times the stretch: ±160 ms at
// 0.25×, which is useless for a rhythm game. So the music is read at its own speed across each
// attack, which keeps that sharp and on time, and all the more slowly around it.

const HOP_FRAMES = 128;
/** Seconds of the music to each side of an attack that pass at their own speed. */
const SHARP_SECONDS = 0.036;
/** Seconds of the music to each side after which reading is where the plain rate would have it. */
const WARP_SECONDS = 0.045;
/** An attack has LEAST_RISE times the energy of anything this many seconds before it. */
const LOOK_BACK_SECONDS = 0.02;
const LEAST_RISE = 2;
const NOISE_FLOOR = 1e-6;

/** The attacks in `samples`, in seconds of the music. Any slice of it gives the same ones. */
export function findAttacks(
  samples: Float32Array,
  firstFrame: number,
  sampleRate: number,
): number[] {
  const skipped = (HOP_FRAMES - (firstFrame % HOP_FRAMES)) % HOP_FRAMES;
  const energies: number[] = [];
  for (let start = skipped; start + HOP_FRAMES <= samples.length; start += HOP_FRAMES) {
    let energy = 0;
    // Differences weigh the highs, where an attack stands out from a bass line.
    for (let i = Math.max(start, 1); i < start + HOP_FRAMES; i++) {
      energy += (samples[i] - samples[i - 1]) ** 2;
    }
    energies.push(energy / HOP_FRAMES);
  }
  const hops = (seconds: number): number => Math.ceil((seconds * sampleRate) / HOP_FRAMES);
  const rises = energies.map((energy, hop) => {
    const before = Math.max(
      NOISE_FLOOR,
      ...energies.slice(Math.max(hop - hops(LOOK_BACK_SECONDS), 0), hop),
    );
    return energy > LEAST_RISE * before ? energy - before : 0;
  });
  const apart = hops(2 * WARP_SECONDS);
  const isStrongest = (rise: number, hop: number): boolean =>
    rises.slice(Math.max(hop - apart, 0), hop).every((other) => other < rise) &&
    rises.slice(hop + 1, hop + apart + 1).every((other) => other <= rise);
  return rises.flatMap((rise, hop) =>
    rise > 0 && isStrongest(rise, hop)
      ? [(firstFrame + skipped + (hop + 0.5) * HOP_FRAMES) / sampleRate]
      : [],
  );
}

export interface Reading {
  /** Seconds of the music. */
  position: number;
  speed: number;
}

/** Where the music is read at `time` of the stretched song. */
export function readingAt(time: number, rate: number, attacks: readonly number[]): Reading {
  const position = time * rate;
  const attack = attacks.find((at) => Math.abs(position - at) < WARP_SECONDS);
  if (attack === undefined || rate >= 1) return { position, speed: rate };
  const since = time - attack / rate;
  if (Math.abs(since) <= SHARP_SECONDS) return { position: attack + since, speed: 1 };
  const speed = (WARP_SECONDS - SHARP_SECONDS) / (WARP_SECONDS / rate - SHARP_SECONDS);
  return {
    position:
      attack + Math.sign(since) * (SHARP_SECONDS + (Math.abs(since) - SHARP_SECONDS) * speed),
    speed,
  };
}
