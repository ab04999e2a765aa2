import type { ReadonlySignal } from "@preact/signals";
import type { Timeline } from "../time/timeline";

export type Control =
  | { action: "play" | "ready_check" | "start"; run_up?: number }
  | { action: "pause" | "reload" }
  | { action: "seek"; position: number }
  | { action: "rate"; rate: number }
  | { action: "loop"; start: number | null; end: number | null };

/** What a game follows and steers: a room, or a timeline of its own. */
export interface Transport {
  readonly timeline: ReadonlySignal<Timeline>;
  /** The timeline's clock at a reading of performance.now(), or nothing while it is unknown. */
  clockUs(localMs: number): number | undefined;
  control(command: Control): void;
}
