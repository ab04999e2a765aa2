import FFT from "fft.js";
import { type Direction, sweep, taper } from "./sweep";

/** Real and imaginary parts in turn. */
type Complex = Float64Array;

/** Cross-correlates pieces of a recording with one sweep. */
export class MatchedFilter {
  private readonly fft: FFT;
  private readonly pattern: Complex;

  /** It looks at `lags` samples at a time. */
  constructor(
    direction: Direction,
    private readonly lags: number,
  ) {
    // The second taper keeps the side lobes of a loud arrival from passing for an earlier one.
    const samples = sweep(direction).map((sample, i, all) => sample * taper(i, all.length));
    this.fft = new FFT(2 ** Math.ceil(Math.log2(lags + samples.length)));
    this.pattern = this.spectrumOf(samples, 0);
  }

  /** How strongly the sweep begins at each sample from `first` on. Outside the recording is silence. */
  envelope(recording: Float32Array, first: number): Float32Array {
    const { fft, pattern } = this;
    const spectrum = this.spectrumOf(recording, first);
    // With the positive frequencies alone, the result's size is the envelope, whatever its phase.
    const product: Complex = new Float64Array(2 * fft.size);
    for (let i = 0; i < fft.size; i += 2) {
      product[i] = spectrum[i] * pattern[i] + spectrum[i + 1] * pattern[i + 1];
      product[i + 1] = spectrum[i + 1] * pattern[i] - spectrum[i] * pattern[i + 1];
    }
    const correlation: Complex = new Float64Array(2 * fft.size);
    fft.inverseTransform(correlation, product);
    return new Float32Array(this.lags).map((_, lag) =>
      Math.sqrt(correlation[2 * lag] ** 2 + correlation[2 * lag + 1] ** 2),
    );
  }

  private spectrumOf(samples: Float32Array, first: number): Complex {
    const { fft } = this;
    const piece = new Float64Array(fft.size);
    piece.set(samples.subarray(Math.max(first, 0), first + fft.size), Math.max(-first, 0));
    const spectrum: Complex = new Float64Array(2 * fft.size);
    fft.realTransform(spectrum, piece);
    return spectrum;
  }
}
