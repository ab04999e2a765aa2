// MP3s of clicks, made by Debian's lame, and what a page does with them.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { line, note, packageOf, wav } from "./packages";

declare global {
  interface Window {
    /** The longest sound that the page has played. */
    playedMusic?: AudioBuffer;
  }
}

/** LAME's delay and the decoder's. Only a LAME header tells a decoder to take them off. */
const UNTOLD_DELAY_SAMPLES = 576 + 529;
const LAME_TAG_BYTES = 36;
const SECONDS = 6;
const CLICKS = Array.from({ length: 15 }, (_, i) => 0.3 + 0.37 * i);

export interface ClickTrack {
  name: string;
  file: Buffer;
  /** Where the timeline has its clicks, in seconds. */
  clicks: number[];
}

/** The clicks are in the left channel, and the right one is silent. */
function encodeClicks(rate: number, options: string[]): Buffer {
  const samples = new Int16Array(2 * SECONDS * rate);
  for (const click of CLICKS) {
    for (let i = -24; i <= 24; i++)
      samples[2 * (Math.round(click * rate) + i)] = 26_000 * Math.cos(i / 4) * Math.cos(i / 16);
  }
  // LAME writes its header last, so it needs a file.
  const folder = mkdtempSync(join(tmpdir(), "chartd-mp3-"));
  const path = join(folder, "clicks.mp3");
  const format = ["-r", "-s", `${rate / 1000}`, "--resample", `${rate / 1000}`];
  execFileSync("lame", ["--quiet", ...format, ...options, "-", path], {
    input: Buffer.from(samples.buffer),
    stdio: "pipe",
  });
  const file = readFileSync(path);
  rmSync(folder, { recursive: true });
  return file;
}

function clickTrack(name: string, rate: number, options: string[]): ClickTrack {
  const delay = options.includes("-t") ? UNTOLD_DELAY_SAMPLES / rate : 0;
  return { name, file: encodeClicks(rate, options), clicks: CLICKS.map((time) => time + delay) };
}

export const withHeader = (): ClickTrack => clickTrack("a LAME header", 44_100, ["-b", "128"]);
export const withoutHeader = (): ClickTrack => clickTrack("no header", 44_100, ["-b", "128", "-t"]);

export const intactTracks = (): ClickTrack[] => [
  withHeader(),
  withoutHeader(),
  clickTrack("VBR, a LAME header", 48_000, ["-V", "2", "--add-id3v2", "--tt", "Clicks"]),
  clickTrack("VBR, no header", 22_050, ["-V", "2", "-t"]),
];

/** Files that decoders read in their own ways. Some lose their place in one that is damaged. */
export function oddTracks(): { name: string; file: Buffer; isDamaged: boolean }[] {
  const { file } = withHeader();
  const bareXing = Buffer.from(file);
  const lameTag = bareXing.indexOf("LAME");
  bareXing.fill(0, lameTag, lameTag + LAME_TAG_BYTES);
  const middle = file.length >> 1;
  const withJunk = [file.subarray(0, middle), Buffer.alloc(5000, "x"), file.subarray(middle)];
  return [
    { name: "a Xing frame with no LAME tag", file: bareXing, isDamaged: false },
    { name: "padding first", file: Buffer.concat([Buffer.alloc(300), file]), isDamaged: false },
    { name: "two joined", file: Buffer.concat([file, file]), isDamaged: true },
    { name: "junk in the middle", file: Buffer.concat(withJunk), isDamaged: true },
  ];
}

/** Its first two samples are the click. A start between two samples can lose the first. */
function clickAtTheRight(): Buffer {
  const [headerBytes, rate, silence] = [44, 48_000, 128];
  const file = Buffer.from(wav(0.1)).fill(silence, headerBytes);
  file.writeUInt16LE(2, 22); // channels
  file.writeUInt32LE(rate, 24);
  file.writeUInt32LE(2 * rate, 28); // bytes in a second
  file.writeUInt16LE(2, 32); // bytes in a frame
  file[headerBytes + 1] = file[headerBytes + 3] = 255;
  return file;
}

/** It has a note at each of `noteTimes`, whose hit sound is a click in the right channel. */
export function packageWithMp3(file: Uint8Array, noteTimes: number[] = []): Uint8Array {
  const notes = noteTimes.map((time) => note("tap", time, { hitsound: "hit.wav" }));
  const files = {
    "info.yml": "chart: chart.json\nmusic: music.mp3\nillustration: cover.gif\n",
    "music.mp3": file,
    "hit.wav": clickAtTheRight(),
  };
  return packageOf([line({ notes })], { seconds: 1, files });
}

// These run in the page.

export function notePlayedMusic(): void {
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (...values) {
    if (this.buffer && this.buffer.duration > (window.playedMusic?.duration ?? 2))
      window.playedMusic = this.buffer;
    start.apply(this, values);
  };
}

/** The peak of each click, in seconds: of the file at `address`, or else of the music played. */
export async function findClicks(address: string | null): Promise<number[]> {
  const decoder = new OfflineAudioContext(2, 1, 48_000);
  const sound = address
    ? await decoder.decodeAudioData(await (await fetch(address)).arrayBuffer())
    : window.playedMusic;
  if (!sound) return [];
  const samples = sound.getChannelData(0);
  const peaks: number[] = [];
  samples.forEach((sample, i) => {
    if (sample < 0.4) return;
    const last = peaks.length - 1;
    if (last < 0 || i - peaks[last] > sound.sampleRate / 20) peaks.push(i);
    else if (sample > samples[peaks[last]]) peaks[last] = i;
  });
  return peaks.map((peak) => peak / sound.sampleRate);
}

/** Infinite unless there are as many of each. */
export function worstErrorMs(found: number[], due: number[]): number {
  if (found.length !== due.length || due.length === 0) return Infinity;
  return 1000 * Math.max(...found.map((time, i) => Math.abs(time - due[i])));
}
