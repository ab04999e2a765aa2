import type { Segment, Timeline } from "../time/timeline";
import { DirectVoice } from "./direct_voice";
import { audioTimeAt, type ClockAnchor, runsBetween, timelineUsAt } from "./runs";
import type { Stretcher } from "./stretch/stretcher";
import { StretchedVoice } from "./stretched_voice";
import type { Voice } from "./voice";

const PLANNED_AHEAD_US = 1e6;

export interface MusicCue {
  timeline: Timeline;
  anchor: ClockAnchor;
  keepPitch: boolean;
  /** Whether a segment is about this music. */
  plays: (segment: Segment) => boolean;
}

/** Keeps one piece of music on a timeline, by scheduling it ahead on the audio clock. */
export class MusicPlayer {
  private voices = new Map<string, Voice>();
  private fading: Voice[] = [];

  constructor(
    private readonly context: BaseAudioContext,
    private readonly destination: AudioNode,
    private readonly music: AudioBuffer,
    private readonly stretcher: Stretcher,
  ) {}

  /** Call it on each change of the timeline, and every few frames. */
  update({ timeline, anchor, keepPitch, plays }: MusicCue): void {
    const { context, destination } = this;
    const nowUs = timelineUsAt(anchor, context.currentTime);
    const wanted = new Map<string, Voice>();
    for (const run of runsBetween(timeline, nowUs, nowUs + PLANNED_AHEAD_US)) {
      if (!plays(run.segment)) continue;
      const { rate } = run.segment;
      const stretches = keepPitch && rate !== 1 && this.stretcher.works;
      const key = `${run.key}:${stretches}`;
      const startAt = audioTimeAt(anchor, run.startUs);
      const zeroAt = startAt - run.position / rate;
      let voice = this.voices.get(key);
      if (!voice || voice.isLost(zeroAt)) {
        voice = stretches
          ? new StretchedVoice(context, destination, startAt, zeroAt, this.stretcher, rate)
          : new DirectVoice(context, destination, startAt, zeroAt, this.music, rate);
      }
      voice.follow(zeroAt);
      voice.endAt(audioTimeAt(anchor, run.endUs));
      wanted.set(key, voice);
    }
    for (const [key, voice] of this.voices) {
      if (wanted.get(key) === voice) continue;
      voice.endAt(context.currentTime);
      this.fading.push(voice);
    }
    this.voices = wanted;
    this.fading = this.fading.filter((voice) => {
      const { isOver } = voice;
      if (isOver) voice.dispose();
      return !isOver;
    });
  }

  dispose(): void {
    for (const voice of [...this.voices.values(), ...this.fading]) voice.dispose();
    this.voices.clear();
    this.fading = [];
  }
}
