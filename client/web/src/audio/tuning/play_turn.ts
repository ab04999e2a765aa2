import type { Turn } from "../../room/messages";
import type { Playback } from "../../room/playback";
import { SAMPLE_RATE } from "../decode";
import { playSound } from "../hit_sounds";
import { runningSpeaker } from "../output";
import { audioTimeAt } from "../runs";
import { SCHEDULING_MARGIN } from "../voice";
import { type Direction, DIRECTIONS, sweep } from "./sweep";

const TICK_MS = 25;
/** Many ticks, so that a busy page misses no sweep. Not more, so that the clocks are fresh. */
const SCHEDULED_AHEAD_SECONDS = 0.4;

function bufferOf(direction: Direction): AudioBuffer {
  const samples = sweep(direction);
  const buffer = new AudioBuffer({ length: samples.length, sampleRate: SAMPLE_RATE });
  buffer.copyToChannel(samples, 0);
  return buffer;
}

/**
 * Plays the turns' sweeps `offsetMs` early, whatever the app's volumes are. It leaves out a sweep
 * that it cannot play on time. Resolves to whether it has played them all.
 */
export async function playTurns(
  playback: Playback,
  turns: readonly Turn[],
  offsetMs: number,
  stop: AbortSignal,
): Promise<boolean> {
  const buffers = { rising: bufferOf("rising"), falling: bufferOf("falling") };
  for (const turn of turns) {
    for (const direction of DIRECTIONS) {
      for (;;) {
        const localMs = performance.now();
        const speaker = runningSpeaker(localMs);
        const atUs = playback.clockUs(localMs);
        if (stop.aborted || !speaker || atUs === undefined) return false;
        const anchor = { atUs, audioTime: speaker.heardAt(localMs) - offsetMs / 1000 };
        const due = audioTimeAt(anchor, turn[`${direction}_us`]);
        const ahead = due - speaker.context.currentTime;
        if (ahead < SCHEDULING_MARGIN) return false;
        if (ahead < SCHEDULED_AHEAD_SECONDS) {
          if (!speaker.holdClock()) return false;
          playSound(speaker.context.destination, buffers[direction], due);
          break;
        }
        await new Promise((resolve) => setTimeout(resolve, TICK_MS));
      }
    }
  }
  return true;
}
