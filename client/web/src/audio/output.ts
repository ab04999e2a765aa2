import { effect, signal } from "@preact/signals";
import { settings } from "../settings";
import { AudioClock } from "./audio_clock";
import { readClocks } from "./clock_reading";
import { SAMPLE_RATE } from "./decode";

const READING_INTERVAL_MS = 25;
const FROZEN_AFTER_MS = 1500;
/**
 * After 30 s of pure silence Chromium lets go of the device and runs on a timer, so the next sound
 * would be late. This level, far under one bit of 16, keeps it from that.
 */
const KEEP_AWAKE_LEVEL = 1e-7;

/** A running audio context, with its mixer and what is known of its clock. */
export class Speaker {
  readonly context = new AudioContext({ latencyHint: "interactive", sampleRate: SAMPLE_RATE });
  readonly music = new GainNode(this.context);
  readonly effects = new GainNode(this.context);
  private clock = new AudioClock();
  // Also while nothing plays, so that the clock has settled when something does.
  private readonly readingTimer = setInterval(() => {
    if (this.context.state === "running") this.readClock();
  }, READING_INTERVAL_MS);
  private lastMove = { audioTime: -1, localMs: 0 };
  private readonly stopFollowingVolume = effect(() => {
    this.music.gain.value = settings.musicVolume.value;
    this.effects.gain.value = settings.hitVolume.value;
  });

  constructor() {
    this.music.connect(this.context.destination);
    this.effects.connect(this.context.destination);
    const keepAwake = new ConstantSourceNode(this.context, { offset: KEEP_AWAKE_LEVEL });
    keepAwake.connect(this.context.destination);
    keepAwake.start();
  }

  /** iOS can report "running" with a clock that stands still. */
  isFrozen(localMs: number): boolean {
    const audioTime = this.context.currentTime;
    if (audioTime !== this.lastMove.audioTime) this.lastMove = { audioTime, localMs };
    return localMs - this.lastMove.localMs > FROZEN_AFTER_MS;
  }

  /** Call it before a sound that a microphone is to time. False if the clock is too young for that. */
  holdClock(): boolean {
    return this.clock.hold();
  }

  /** Forgets the readings of the clock, which a pause of the context makes worthless. */
  restart(): void {
    this.clock = new AudioClock();
    this.lastMove.audioTime = -1;
  }

  /** The audio time of what leaves the speaker now. `localMs` is performance.now(). */
  heardAt(localMs: number): number {
    // The timer crawls in a hidden tab, and has not yet run after a restart.
    this.readClock();
    return localMs / 1000 + this.clock.offset;
  }

  close(): void {
    clearInterval(this.readingTimer);
    this.stopFollowingVolume();
    void this.context.close();
  }

  private readClock(): void {
    this.clock.add(readClocks(this.context, () => performance.now()));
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
