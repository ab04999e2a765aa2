import type { ReadonlySignal } from "@preact/signals";
import type { Timeline } from "../time/timeline";
import type { Control } from "./messages";

/** What a game follows and steers: a room, or a timeline of its own. */
export interface Playback {
  readonly timeline: ReadonlySignal<Timeline>;
  /** The timeline's clock at a reading of performance.now(), or nothing while it is unknown. */
  clockUs(localMs: number): number | undefined;
  /** False while the timeline may have changed without this device hearing of it. */
  isLive(localMs: number): boolean;
  control(command: Control): void;
}
