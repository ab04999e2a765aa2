import { clamp, median } from "../math";

export const BEAT_MS = 1000;
export const TAPS_NEEDED = 12;
/** Taps that stray further than this, as a median, were not on any beat. */
const WIDEST_SPREAD_MS = 45;
/** A tap that is earlier than this counts as late for the beat before: devices are seldom early. */
const EARLIEST_MS = -300;

/** How late a tap is, `sinceFirstBeatMs` after the first beat. */
export function tapError(sinceFirstBeatMs: number): number {
  const beat = Math.floor((sinceFirstBeatMs - EARLIEST_MS) / BEAT_MS);
  return sinceFirstBeatMs - beat * BEAT_MS;
}

/** The offset in whole ms that these errors show, or nothing if they are too uneven. */
export function offsetFromTaps(errors: number[]): number | undefined {
  const middle = median(errors);
  const spread = median(errors.map((error) => Math.abs(error - middle)));
  return spread <= WIDEST_SPREAD_MS ? Math.round(middle) : undefined;
}

/** Taps to the picture show the input offset. Taps to the sound show that and the audio offset. */
export const CUES = ["sound", "picture"] as const;
export type Cue = (typeof CUES)[number];

export interface Offsets {
  audioMs: number;
  inputMs: number;
}

/**
 * The offsets that follow from taps that were `measuredMs` late, each within ±`limitMs`. `isTuned`
 * says that a microphone has found the audio offset.
 */
export function calibratedOffsets(
  before: Offsets & { isTuned?: boolean },
  cue: Cue,
  measuredMs: number,
  limitMs: number,
): Offsets & { isCapped: boolean } {
  const capped = (ms: number): number => clamp(ms, -limitMs, limitMs);
  const wantedInputMs = cue === "picture" ? measuredMs : before.inputMs;
  const inputMs = capped(wantedInputMs);
  // A test by ear measures the sum of the two offsets, so a later one by eye keeps that sum.
  const sumMs = cue === "sound" ? measuredMs : before.audioMs + before.inputMs;
  const wasByEar = before.audioMs !== 0 && !before.isTuned;
  const wantedAudioMs = cue === "picture" && !wasByEar ? before.audioMs : sumMs - inputMs;
  const audioMs = capped(wantedAudioMs);
  return { audioMs, inputMs, isCapped: audioMs !== wantedAudioMs || inputMs !== wantedInputMs };
}
