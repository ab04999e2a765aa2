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
const SCHEDULED_AHEAD_SECONDS = 0.25;
/** By then the audio clock knows of any drop-out before the rising sweep. */
const CHECKED_AFTER_SECONDS = 0.4;
const LARGEST_SHIFT_SECONDS = 0.0015;

interface Cue {
  context: AudioContext;
  /** On its clock. */
  due: number;
}

function bufferOf(direction: Direction): AudioBuffer {
  const samples = sweep(direction);
  const buffer = new AudioBuffer({ length: samples.length, sampleRate: SAMPLE_RATE });
  buffer.copyToChannel(samples, 0);
  return buffer;
}

/** `unsteady`: a drop-out, or a correction of the shared clock, has moved a sweep after it was scheduled. */
export type Playing = "played" | "unplayed" | "unsteady";

/** Plays the turns' sweeps `offsetMs` early, whatever the app's volumes are. None is played late. */
export async function playTurns(
  playback: Playback,
  turns: readonly Turn[],
  offsetMs: number,
  stop: AbortSignal,
): Promise<Playing> {
  /** Waits until `atUs` is at most `ahead` seconds away on the audio clock, and gives its time there. */
  const reach = async (atUs: number, ahead: number): Promise<Cue | undefined> => {
    for (;;) {
      const localMs = performance.now();
      const speaker = runningSpeaker(localMs);
      const nowUs = playback.clockUs(localMs);
      if (stop.aborted || !speaker?.holdClock() || nowUs === undefined) return undefined;
      const anchor = { atUs: nowUs, audioTime: speaker.heardAt(localMs) - offsetMs / 1000 };
      const due = audioTimeAt(anchor, atUs);
      if (due - speaker.context.currentTime < ahead) return { context: speaker.context, due };
      await new Promise((resolve) => setTimeout(resolve, TICK_MS));
    }
  };

  const buffers = { rising: bufferOf("rising"), falling: bufferOf("falling") };
  for (const turn of turns) {
    const starts: number[] = [];
    for (const direction of DIRECTIONS) {
      const cue = await reach(turn[`${direction}_us`], SCHEDULED_AHEAD_SECONDS);
      if (!cue || cue.due < cue.context.currentTime + SCHEDULING_MARGIN) return "unplayed";
      playSound(cue.context.destination, buffers[direction], cue.due);
      starts.push(cue.due);
    }
    // Both sweeps would be late alike, so the microphone could not tell.
    const after = await reach(turn.rising_us, -CHECKED_AFTER_SECONDS);
    if (!after) return "unplayed";
    if (Math.abs(after.due - starts[0]) > LARGEST_SHIFT_SECONDS) return "unsteady";
  }
  return "played";
}
