import type { Point } from "../scene/scene";
import { FLICK_WIDTHS_PER_SECOND } from "./rules";

/** Speed is measured over at least this long: over less, a resting finger's jitter is a swipe. */
const SHORTEST_SWIPE_SECONDS = 0.008;

/** A finger or the mouse at a point, or a key, which has none and so is in every strip. */
export interface Finger {
  point: Point | undefined;
}

interface TrackedFinger extends Finger {
  measuredFrom: Point | undefined;
  measuredAt: number;
}

/** The fingers and keys that are down. Times are real seconds. */
export class Fingers {
  private readonly tracked = new Map<string, TrackedFinger>();
  /** By their ids. */
  readonly down: ReadonlyMap<string, Finger> = this.tracked;

  press(id: string, point: Point | undefined, at: number): void {
    this.tracked.set(id, { point, measuredFrom: point, measuredAt: at });
  }

  /** Returns whether the finger is swiping, on a play area that is `width` wide. */
  move(id: string, point: Point, at: number, width: number): boolean {
    const finger = this.tracked.get(id);
    if (!finger?.measuredFrom) return false;
    finger.point = point;
    const seconds = at - finger.measuredAt;
    if (seconds < SHORTEST_SWIPE_SECONDS) return false;
    const distance = Math.hypot(point.x - finger.measuredFrom.x, point.y - finger.measuredFrom.y);
    finger.measuredFrom = point;
    finger.measuredAt = at;
    return distance / seconds >= FLICK_WIDTHS_PER_SECOND * width;
  }

  lift(id: string): void {
    this.tracked.delete(id);
  }

  liftAll(): void {
    this.tracked.clear();
  }

  some(test: (finger: Finger) => boolean): boolean {
    for (const finger of this.tracked.values()) if (test(finger)) return true;
    return false;
  }
}
