import { SAMPLE_RATE } from "../../../client/web/src/audio/decode";
import { MusicPlayer } from "../../../client/web/src/audio/music_player";
import { Stretcher } from "../../../client/web/src/audio/stretch/stretcher";
import { OPENING_SEGMENT, type Segment } from "../../../client/web/src/time/timeline";

const TICK_SECONDS = 0.032;
/** A room announces each change this long before it happens. */
const LEAD_US = 150_000;
const TONE_HERTZ = 440;

export interface Rendering {
  segments: Partial<Segment>[];
  /** Where the music has a click, in seconds. */
  clicks: number[];
  seconds: number;
  keepPitch: boolean;
  /** Audio seconds that the audio clock gains on the timeline's in each second. */
  drift?: number;
  /** From this time on, the clocks are a further `by` seconds apart. */
  step?: { at: number; by: number };
}

/** The left channel has the clicks, and the right a steady tone. */
function musicWith(clicks: number[]): AudioBuffer {
  const length = Math.ceil(Math.max(...clicks) + 1) * SAMPLE_RATE;
  const music = new AudioBuffer({ length, sampleRate: SAMPLE_RATE, numberOfChannels: 2 });
  const left = music.getChannelData(0);
  for (const click of clicks) {
    for (let i = -24; i <= 24; i++)
      left[Math.round(click * SAMPLE_RATE) + i] = 0.8 * Math.cos(i / 4) * Math.cos(i / 16);
  }
  const tone = (_: number, i: number): number =>
    0.2 * Math.sin((2 * Math.PI * TONE_HERTZ * i) / SAMPLE_RATE);
  music.copyToChannel(new Float32Array(length).map(tone), 1);
  return music;
}

/** When each burst of loud samples begins and ends. A click that is smeared or doubled shows here. */
function burstsIn(samples: Float32Array): { from: number; to: number }[] {
  const bursts: { from: number; to: number }[] = [];
  samples.forEach((sample, i) => {
    if (Math.abs(sample) < 0.15) return;
    const time = i / SAMPLE_RATE;
    const last = bursts.at(-1);
    if (last && time - last.to < 0.05) last.to = time;
    else bursts.push({ from: time, to: time });
  });
  return bursts;
}

/** Plays a timeline through the player's own scheduler and stretcher, into an offline context. */
export async function renderClicks({
  segments,
  clicks,
  seconds,
  keepPitch,
  drift = 0,
  step,
}: Rendering) {
  const context = new OfflineAudioContext(2, seconds * SAMPLE_RATE, SAMPLE_RATE);
  const music = musicWith(clicks);
  const stretcher = new Stretcher(music, () => undefined);
  const player = new MusicPlayer(context, context.destination, music, stretcher);
  const all = segments.map((segment) => ({ ...OPENING_SEGMENT, ...segment }));

  const update = (): void => {
    const audioTime = context.currentTime;
    const atUs = 1e6 * (audioTime / (1 + drift) - (step && audioTime >= step.at ? step.by : 0));
    const known = all.filter((segment, i) => i === 0 || segment.at_us <= atUs + LEAD_US);
    const timeline = { epoch: "", sequence: known.length, segments: known };
    player.update({ timeline, anchor: { atUs, audioTime }, keepPitch, plays: () => true });
  };
  for (let time = 0; time < seconds - TICK_SECONDS; time += TICK_SECONDS) {
    void context.suspend(time).then(async () => {
      update();
      // Offline time runs faster than the worker, so it waits.
      while (stretcher.isBusy) await new Promise((resolve) => setTimeout(resolve, 2));
      await context.resume();
    });
  }
  const rendered = await context.startRendering();
  stretcher.dispose();

  const ending = rendered.getChannelData(1).slice(-SAMPLE_RATE);
  const rises = ending.filter((sample, i) => sample >= 0 && ending[i - 1] < 0).length;
  return { bursts: burstsIn(rendered.getChannelData(0)), lastPitch: rises / TONE_HERTZ };
}
