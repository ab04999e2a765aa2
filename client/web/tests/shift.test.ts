import { expect, test } from "vitest";
import { mayBeMp3 } from "../src/audio/decode";
import { findShift, removeShift, type Samples, type SoundExcerpts } from "../src/audio/shift";

const BROWSER_RATE = 48_000;
const SECONDS = 4;

/** Tones that sweep, so that no stretch is like another. `top` is the highest frequency. */
const song = (top: number) => (time: number) =>
  [0.02, 0.3, 1].reduce(
    (sum, share) =>
      sum + 0.2 * Math.sin(Math.PI * share * top * (time + time ** 2 / (2 * SECONDS))),
    0,
  );

function excerptsOf(wave: (time: number) => number, rate: number): SoundExcerpts {
  const meanAt = (first: number): number =>
    [0, 1, 2, 3, 4, 5, 6, 7].reduce((sum, i) => sum + wave((first + i) / rate), 0) / 8;
  const excerpts = [4096, 3 * rate].map((start) => ({
    start,
    means: Array.from({ length: 512 }, (_, i) => meanAt(start + 8 * i)),
  }));
  return { sample_rate: rate, samples_per_mean: 8, excerpts };
}

function soundOf(...channels: Float32Array<ArrayBuffer>[]): Samples {
  return {
    sampleRate: BROWSER_RATE,
    numberOfChannels: channels.length,
    getChannelData: (channel) => channels[channel],
  };
}

function decoded(wave: (time: number) => number, seconds = SECONDS): Samples {
  const samples = new Float32Array(seconds * BROWSER_RATE).map((_, i) => wave(i / BROWSER_RATE));
  return soundOf(samples, samples);
}

test.each([8000, 22_050, 44_100, 48_000])("a shift is found to the sample at %i Hz", (rate) => {
  const wave = song(rate / 3);
  for (const samples of [0, 1, 529, 2257, -1105]) {
    const own = decoded((time) => wave(time - samples / rate));
    expect(findShift(own, excerptsOf(wave, rate))).toBe(samples / rate);
  }
});

test("no shift fits a decoding that stops early, loses a frame, or is silent", () => {
  const wave = song(5000);
  const server = excerptsOf(wave, 44_100);
  const withLostFrame = (time: number): number => wave(time < 2 ? time : time + 1152 / 44_100);
  for (const own of [decoded(wave, 2), decoded(withLostFrame), decoded(() => 0)]) {
    expect(findShift(own, server)).toBeUndefined();
  }
});

test("silence, which has no excerpts, stays where it is", () => {
  const server = { sample_rate: 44_100, samples_per_mean: 8, excerpts: [] };
  expect(findShift(soundOf(new Float32Array(100)), server)).toBe(0);
});

test.each([
  [2, [3, 4, 5, 0, 0]],
  [-2, [0, 0, 1, 2, 3]],
  [9, [0, 0, 0, 0, 0]],
])("removing a shift of %i samples moves each channel, and leaves silence", (shift, moved) => {
  const channels = [Float32Array.of(1, 2, 3, 4, 5), Float32Array.of(1, 2, 3, 4, 5)];
  removeShift(soundOf(...channels), shift / BROWSER_RATE);
  expect(channels.map((channel) => [...channel])).toEqual([moved, moved]);
});

test("an MP3 is told from other sound by its bytes, also after junk", () => {
  const isTaken = (head: string): boolean =>
    mayBeMp3(Uint8Array.from(head, (letter) => letter.charCodeAt(0)).buffer);
  const mp3s = ["ID3\x04", "\xff\xfb\x90", "\0\0\0\0\xff\xfb"];
  const others = ["OggS", "RIFF", "fLaC", "\0\0\0\nftypM4A "];
  expect([...mp3s, ...others].filter(isTaken)).toEqual(mp3s);
});
