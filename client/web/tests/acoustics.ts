// A simulated room: what a microphone records when speakers play their sweeps in it.

import FFT from "fft.js";
import { SAMPLE_RATE } from "../src/audio/decode";
import { type Direction, sweep } from "../src/audio/tuning/sweep";
import { randomNumbers } from "./random";

const TURN = 2 * Math.PI;
const RESPONSE_SECONDS = 0.45;

/** The way from one speaker to the microphone. Sizes are relative to the direct sound. */
export interface Path {
  /** Of the direct sound. */
  gain: number;
  /** Seconds after the direct sound, and size. */
  echoes?: [number, number][];
  /** The energy of the diffuse tail, which begins 2 ms after the direct sound. */
  reverberation?: number;
  /** The speaker passes only this, in hertz, and falls off by 24 dB an octave outside it. */
  band?: [number, number];
}

function filter(samples: Float64Array, kind: "low" | "high", hertz: number): void {
  const cos = Math.cos((TURN * hertz) / SAMPLE_RATE);
  const alpha = Math.sin((TURN * hertz) / SAMPLE_RATE) / Math.SQRT2;
  const edge = kind === "low" ? (1 - cos) / 2 : (1 + cos) / 2;
  const middle = kind === "low" ? 2 * edge : -2 * edge;
  let [x1, x2, y1, y2] = [0, 0, 0, 0];
  for (let i = 0; i < samples.length; i++) {
    const x = samples[i];
    samples[i] = (edge * (x + x2) + middle * x1 + 2 * cos * y1 - (1 - alpha) * y2) / (1 + alpha);
    [x2, x1, y2, y1] = [x1, x, y1, samples[i]];
  }
}

const fft = new FFT(2 ** 15);

function spectrumOf(samples: ArrayLike<number>): Float64Array {
  const padded = new Float64Array(fft.size);
  padded.set(samples);
  const spectrum = new Float64Array(2 * fft.size);
  fft.realTransform(spectrum, padded);
  fft.completeSpectrum(spectrum);
  return spectrum;
}

export class SimulatedRoom {
  readonly samples: Float32Array;
  readonly random: () => number;

  constructor(seconds: number, seed: number) {
    this.samples = new Float32Array(seconds * SAMPLE_RATE);
    this.random = randomNumbers(seed);
  }

  between(least: number, most: number): number {
    return least + this.random() * (most - least);
  }

  /** Returns a function that plays a sweep whose direct sound arrives at the given second. */
  speaker({ gain, echoes = [], reverberation = 0, band }: Path) {
    const response = new Float64Array(RESPONSE_SECONDS * SAMPLE_RATE);
    // It falls by 60 dB in 0.6 s.
    const decay = Math.log(1000) / (0.6 * SAMPLE_RATE);
    for (let i = 0.002 * SAMPLE_RATE; i < response.length; i++)
      response[i] = Math.sqrt(2 * decay * reverberation) * Math.exp(-decay * i) * this.gaussian();
    response[0] = 1;
    for (const [after, size] of echoes) response[Math.round(after * SAMPLE_RATE)] += size;
    for (let pass = 0; band && pass < 2; pass++) {
      filter(response, "high", band[0]);
      filter(response, "low", band[1]);
    }
    const room = spectrumOf(response);
    return (direction: Direction, at: number): void => {
      const sound = spectrumOf(sweep(direction));
      const product = sound.map((_, i) =>
        i % 2 === 0
          ? sound[i] * room[i] - sound[i + 1] * room[i + 1]
          : sound[i - 1] * room[i] + sound[i] * room[i - 1],
      );
      fft.inverseTransform(sound, product);
      const first = Math.round(at * SAMPLE_RATE);
      for (let i = 0; i < fft.size; i++) this.samples[first + i] += gain * sound[2 * i];
    };
  }

  /** White noise with this root mean square. */
  hiss(level: number): void {
    for (let i = 0; i < this.samples.length; i++) this.samples[i] += level * this.gaussian();
  }

  /** Syllables of a gliding voice, with a hiss for some consonants. */
  talk(level: number): void {
    for (let start = 0; start < this.samples.length;) {
      const length = Math.round(this.between(0.08, 0.3) * SAMPLE_RATE);
      const [pitch, glide] = [this.between(100, 260), this.between(-0.3, 0.3)];
      const isVoiced = this.random() < 0.75;
      for (let i = 0, phase = 0; i < length; i++) {
        phase += (pitch * (1 + (glide * i) / length)) / SAMPLE_RATE;
        const wave = isVoiced ? 3.5 * ((phase % 1) - 0.5) : 0.5 * this.gaussian();
        this.samples[start + i] += level * Math.sin((Math.PI * i) / length) * wave;
      }
      start += length + Math.round(this.between(0, 0.15) * SAMPLE_RATE);
    }
  }

  private gaussian(): number {
    return Math.sqrt(-2 * Math.log(this.random())) * Math.cos(TURN * this.random());
  }
}
