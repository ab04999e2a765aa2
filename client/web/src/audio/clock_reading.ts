// Reads a browser's audio clocks. All times are seconds.

import type { ClockReading } from "./audio_clock";

/** Browsers round their local time by up to half of this. */
const ROUNDING = 0.002;
const LONGEST_LATENCY = 1;

type Clocks = Pick<
  AudioContext,
  "currentTime" | "outputLatency" | "baseLatency" | "getOutputTimestamp"
>;

/** `localMs` is performance.now. It is called last, so that no true stamp is later. */
export function readClocks(context: Clocks, localMs: () => number): ClockReading {
  const { currentTime, outputLatency, baseLatency } = context;
  const { contextTime = 0, performanceTime = 0 } = context.getOutputTimestamp();
  const local = localMs() / 1000;
  const stampedAt = performanceTime / 1000;
  const latency = currentTime - (contextTime + local - stampedAt);
  // Firefox's stamps leave the latency out. WebKit's can lie in the future, or far off.
  const isPlausible =
    contextTime > 0 &&
    stampedAt < local + ROUNDING &&
    latency > ROUNDING &&
    latency < LONGEST_LATENCY;
  // A stamp is made as the browser renders, which dates that better than this reading can.
  if (isPlausible)
    return { local, rendered: currentTime - stampedAt, stamped: contextTime - stampedAt };
  const rendered = currentTime - local;
  return { local, rendered, stamped: rendered - (outputLatency || baseLatency || 0) };
}
