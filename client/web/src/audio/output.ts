import { effect, signal } from "@preact/signals";
import { median } from "../math";
import { settings } from "../settings";
import { SAMPLE_RATE } from "./decode";

const READINGS_KEPT = 15;
const FROZEN_AFTER_MS = 1500;
const LONGEST_LATENCY_SECONDS = 1;

/** A running audio context, with its mixer and what is known of its clock. */
export class Speaker {
  readonly context = new AudioContext({ latencyHint: "interactive", sampleRate: SAMPLE_RATE });
  readonly music = new GainNode(this.context);
  readonly effects = new GainNode(this.context);
  private offsets: number[] = [];
  private lastMove = { audioTime: -1, localMs: 0 };
  private readonly stopFollowingVolume = effect(() => {
    this.music.gain.value = settings.musicVolume.value;
    this.effects.gain.value = settings.hitVolume.value;
  });

  constructor() {
    this.music.connect(this.context.destination);
    this.effects.connect(this.context.destination);
  }

  /** iOS can report "running" with a clock that stands still. */
  isFrozen(localMs: number): boolean {
    const audioTime = this.context.currentTime;
    if (audioTime !== this.lastMove.audioTime) this.lastMove = { audioTime, localMs };
    return localMs - this.lastMove.localMs > FROZEN_AFTER_MS;
  }

  get isSettled(): boolean {
    return this.context.currentTime > 1;
  }

  /** Forgets the readings of the clock, which a pause of the context makes worthless. */
  restart(): void {
    this.offsets = [];
    this.lastMove.audioTime = -1;
  }

  /** The audio time of what leaves the speaker now. `localMs` is performance.now(). */
  heardAt(localMs: number): number {
    // Single readings jitter, so it takes the median of the latest.
    this.offsets.push(this.readHeard(localMs) - localMs / 1000);
    if (this.offsets.length > READINGS_KEPT) this.offsets.shift();
    return localMs / 1000 + median(this.offsets);
  }

  close(): void {
    this.stopFollowingVolume();
    void this.context.close();
  }

  private readHeard(localMs: number): number {
    const { currentTime, outputLatency, baseLatency } = this.context;
    const { contextTime = 0, performanceTime = 0 } = this.context.getOutputTimestamp();
    const stamped = contextTime + (localMs - performanceTime) / 1000;
    // Some versions of Safari give stamps that are far off.
    const isPlausible =
      performanceTime > 0 &&
      stamped <= currentTime &&
      stamped > currentTime - LONGEST_LATENCY_SECONDS;
    return isPlausible ? stamped : currentTime - (outputLatency || baseLatency || 0);
  }
}

let speaker: Speaker | undefined;
let mustReplaceSpeaker = false;

/** Whether sound can play. It cannot until unlockSound(), nor after a phone call or a sleep. */
export const soundIsOn = signal(false);

/** Call it from a click: browsers start audio nowhere else. */
export function unlockSound(): void {
  // Without this, an iPhone's silent switch mutes Web Audio.
  const { audioSession } = navigator as { audioSession?: { type: string } };
  if (audioSession) audioSession.type = "playback";
  if (!speaker || mustReplaceSpeaker) {
    speaker?.close();
    const fresh = new Speaker();
    speaker = fresh;
    mustReplaceSpeaker = false;
    fresh.context.onstatechange = () => {
      fresh.restart();
      if (fresh === speaker) soundIsOn.value = fresh.context.state === "running";
    };
  }
  soundIsOn.value = true;
  speaker.context.resume().catch(() => (soundIsOn.value = false));
}

export function runningSpeaker(localMs: number): Speaker | undefined {
  if (speaker?.context.state !== "running") return undefined;
  mustReplaceSpeaker = speaker.isFrozen(localMs);
  soundIsOn.value = !mustReplaceSpeaker;
  return mustReplaceSpeaker ? undefined : speaker;
}
