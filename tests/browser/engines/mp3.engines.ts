// Each engine has its own MP3 decoder, and its own audio clock.

import { median } from "../bench/statistics";
import type { Chartd } from "../support/chartd";
import { expect } from "../support/fixtures";
import { findClicks, intactTracks, notePlayedMusic, oddTracks } from "../support/mp3";
import { packageWithMp3, withHeader, withoutHeader, worstErrorMs } from "../support/mp3";
import type { Engine } from "./engine";
import { playIn, test } from "./fixtures";
import { click, expectStage } from "./user";

declare global {
  interface Window {
    /** For each channel, the seconds at which a click has left the page. */
    heardClicks: number[][];
  }
}

const MOST_ERROR_MS = 2;

/** Runs in the page. */
function recordClicks(): void {
  window.heardClicks = [[], []];
  const recorders = new Map<BaseAudioContext, AudioNode>();
  const connect = AudioNode.prototype.connect as (this: AudioNode, to: unknown) => AudioNode;
  const recorderOf = (context: BaseAudioContext): AudioNode => {
    // Plain http has no AudioWorklet.
    const recorder = recorders.get(context) ?? context.createScriptProcessor(16_384, 2, 2);
    if (recorders.has(context)) return recorder;
    recorders.set(context, recorder);
    let samplesBefore = 0;
    const peaks = [0, 0];
    (recorder as ScriptProcessorNode).onaudioprocess = ({ inputBuffer }) => {
      window.heardClicks.forEach((times, channel) => {
        inputBuffer.getChannelData(channel).forEach((sample, i) => {
          if (sample < 0.1) return;
          const time = (samplesBefore + i) / context.sampleRate;
          if (time - (times.at(-1) ?? -1) > 0.05) times.push(time);
          else if (sample > peaks[channel]) times[times.length - 1] = time;
          else return;
          peaks[channel] = sample;
        });
      });
      samplesBefore += inputBuffer.length;
    };
    connect.call(recorder, context.destination);
    return recorder;
  };
  Object.assign(AudioNode.prototype, {
    connect(this: AudioNode, to: unknown) {
      if (to === this.context.destination) connect.call(this, recorderOf(this.context));
      return connect.call(this, to);
    },
  });
}

async function startAutoplay(engine: Engine, chartd: Chartd, chart: Uint8Array): Promise<void> {
  const id = await chartd.upload(chart);
  // The query makes it a new page.
  await engine.open(`${chartd.origin}/?chart=${id}#/autoplay/${id}`);
  await expectStage([engine], "chart", id);
  await engine.run(notePlayedMusic, null);
  await engine.run(recordClicks, null);
  await click(engine, "Start");
}

/** Finds the clicks in the music that the player has decoded. */
async function expectDecodedOnTime(engine: Engine, chartd: Chartd): Promise<void> {
  const rows: Record<string, object> = {};
  for (const track of [...intactTracks(), ...oddTracks()]) {
    await startAutoplay(engine, chartd, packageWithMp3(track.file));
    await expect.poll(() => engine.run(() => !!window.playedMusic, null)).toBe(true);
    const fetched = await engine.run(() => JSON.stringify(performance.getEntries()), null);
    const tookServers = fetched.includes("/app/sounds/");
    const hash = await chartd.musicHash();
    const due =
      "clicks" in track ? track.clicks : await engine.run(findClicks, `/app/sounds/${hash}`);
    const errorMs = worstErrorMs(await engine.run(findClicks, null), due);
    expect.soft(errorMs, track.name).toBeLessThan(MOST_ERROR_MS);
    expect.soft(fetched, track.name).toContain("/app/excerpts/");
    const bare = await engine.run(findClicks, `/api/v1/blobs/${hash}`).catch((): number[] => []);
    const unshifted = bare.map((time) => time - (bare[0] - due[0]));
    const readsWholeFile = worstErrorMs(unshifted, due) < MOST_ERROR_MS;
    expect
      .soft(tookServers, `${track.name}: only a decoder that fails needs FLAC`)
      .toBe(!readsWholeFile);
    rows[track.name] = {
      "the decoder's shift, ms": tookServers
        ? "took FLAC"
        : +(1000 * (bare[0] - due[0])).toFixed(2),
      "worst click, ms": +errorMs.toFixed(2),
    };
  }
  console.table(rows);
}

/** A note stands on each click. The page's output has the music at the left, and notes at the right. */
async function expectHeardOnTime(engine: Engine, chartd: Chartd): Promise<void> {
  for (const { name, file, clicks } of [withHeader(), withoutHeader()]) {
    await startAutoplay(engine, chartd, packageWithMp3(file, clicks));
    await expectStage([engine], "phase", "ended");
    const [music, notes] = await engine.run(() => window.heardClicks, null);
    const gapsMs = notes.map((note) => 1000 * Math.min(...music.map((at) => Math.abs(at - note))));
    console.log(
      `${name}: the clicks are off by`,
      gapsMs.map((ms) => ms.toFixed(1)).join(" "),
      "ms",
    );
    expect.soft(notes.length, name).toBeGreaterThan(clicks.length / 2);
    // The audio clock jumps when it is starved, which is no fault of the player.
    expect.soft(median(gapsMs), name).toBeLessThan(MOST_ERROR_MS);
  }
}

// Chromium's decoding is tested in first_load.spec.ts.
test("Chromium sounds an MP3's clicks with their notes", ({ chartd, chromium }) =>
  expectHeardOnTime(chromium, chartd));

for (const engineName of ["WebKit", "Firefox"] as const) {
  test.describe(engineName, () => {
    playIn(engineName);
    test("decodes an MP3 to the timeline", ({ chartd, other }) =>
      expectDecodedOnTime(other, chartd));
    test("sounds an MP3's clicks with their notes", ({ chartd, other }) =>
      expectHeardOnTime(other, chartd));
  });
}
