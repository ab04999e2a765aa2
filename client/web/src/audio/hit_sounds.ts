import type { NoteKind } from "../table/table";
import { SAMPLE_RATE } from "./decode";

const TURN = 2 * Math.PI;

/** `wave` gets the seconds since the start, and a sample of bright noise. */
function synthesize(seconds: number, wave: (t: number, hiss: number) => number): AudioBuffer {
  const length = Math.round(seconds * SAMPLE_RATE);
  const buffer = new AudioBuffer({ length, sampleRate: SAMPLE_RATE });
  const samples = buffer.getChannelData(0);
  for (let i = 0, before = 0; i < length; i++) {
    const noise = Math.random() - 0.5;
    samples[i] = wave(i / SAMPLE_RATE, noise - before) * (1 - i / length);
    before = noise;
  }
  return buffer;
}

const ring = (t: number, hertz: number, decay: number): number =>
  Math.sin(TURN * hertz * t) * Math.exp(-t * decay);

let sounds: Record<NoteKind, AudioBuffer> | undefined;

/** The player's own sounds: a knock, a tick and a swish. */
export function hitSound(kind: NoteKind): AudioBuffer {
  if (!sounds) {
    const knock = synthesize(
      0.12,
      (t, hiss) =>
        0.4 * ring(t, 1180, 70) + 0.2 * ring(t, 2630, 110) + 0.4 * hiss * Math.exp(-t * 170),
    );
    const tick = synthesize(
      0.07,
      (t, hiss) => 0.22 * ring(t, 3520, 90) + 0.25 * hiss * Math.exp(-t * 110),
    );
    const swish = synthesize(
      0.17,
      (t, hiss) => 0.25 * ring(t, 1500 + 9000 * t, 38) + 0.45 * hiss * Math.exp(-t * 26),
    );
    sounds = { tap: knock, hold: knock, drag: tick, flick: swish };
  }
  return sounds[kind];
}

/** `at` is on the audio clock, where 0 means now. */
export function playSound(destination: AudioNode, buffer: AudioBuffer, at = 0): void {
  const source = new AudioBufferSourceNode(destination.context, { buffer });
  source.connect(destination);
  source.start(at);
}
