import { BEAT_MS } from "./calibration";
import { hitSound, playSound } from "./hit_sounds";
import { runningSpeaker } from "./output";

const TICK_MS = 40;
/** Two ticks and more, so that no beat slips between them. */
const SCHEDULED_AHEAD_SECONDS = 0.25;

/** Knocks on each beat from `firstBeatMs` (on performance.now()), with no offset. Returns its stop. */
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
