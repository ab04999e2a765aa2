import { BEAT_MS } from "./calibration";
import { hitSound, playSound } from "./hit_sounds";
import { runningSpeaker } from "./output";

const TICK_MS = 40;
/** Several times TICK_MS, so that a late timer misses no beat. */
const SCHEDULED_AHEAD_SECONDS = 0.25;

/**
 * Knocks on each beat from `firstBeatMs`, a time of performance.now(). It ignores the sound offset.
 * Returns a function that stops it.
 */
export function startMetronome(firstBeatMs: number): () => void {
  let beatMs = firstBeatMs;
  const timer = setInterval(() => {
    const nowMs = performance.now();
    const speaker = runningSpeaker(nowMs);
    if (!speaker) return;
    const due = speaker.heardAt(nowMs) + (beatMs - nowMs) / 1000;
    const ahead = due - speaker.context.currentTime;
    if (ahead > SCHEDULED_AHEAD_SECONDS) return;
    if (ahead > 0) playSound(speaker.context.destination, hitSound("tap"), due);
    beatMs += BEAT_MS;
  }, TICK_MS);
  return () => clearInterval(timer);
}
