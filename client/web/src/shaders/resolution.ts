import { clamp, median } from "../math";

/** Of the canvas's width and height. Each has half the pixels of the one before. */
const SHARES = [1, 0.7, 0.5, 0.35];
/** On fewer px, a judge line would be thinner than one, and flicker. */
const LEAST_WIDTH_PX = 400;
/** Frames are judged by their median over this long, so that one hitch changes nothing. */
const WINDOW_MS = 250;
const LEAST_FRAMES_JUDGED = 3;
/** Under about 50 frames a second. */
const SLOW_FRAME_MS = 20;
/** A phone that saves power draws slowly anyway, so effects must also have slowed it this much. */
const SLOWDOWN = 1.3;
/** Of fast frames, before a higher resolution is tried. It doubles each time that this fails. */
const FIRST_RETRY_MS = 4000;

class FrameWindow {
  private intervals: number[] = [];
  private totalMs = 0;

  /** Gives the median each time that the window is full, and then begins another. */
  add(ms: number): number | undefined {
    this.intervals.push(ms);
    this.totalMs += ms;
    if (this.totalMs < WINDOW_MS || this.intervals.length < LEAST_FRAMES_JUDGED) return undefined;
    const middle = median(this.intervals);
    [this.intervals, this.totalMs] = [[], 0];
    return middle;
  }
}

/** Lowers the resolution of effects while they keep frames slow, and raises it when it can. */
export class Resolution {
  private level = 0;
  private readonly plainFrames = new FrameWindow();
  private readonly effectFrames = new FrameWindow();
  private plainFrameMs = 0;
  private lastMs: number | undefined;
  private fastForMs = 0;
  private retryMs = FIRST_RETRY_MS;
  private isOnTrial = false;

  /** The share of each side at which to draw effects, on a canvas of this many px across. */
  shareOf(width: number): number {
    return clamp(LEAST_WIDTH_PX / width, SHARES[this.level], 1);
  }

  /** Call it as each frame begins. `hadEffects` is about the frame before. */
  noteFrame(nowMs: number, hadEffects: boolean): void {
    const interval = nowMs - (this.lastMs ?? nowMs);
    this.lastMs = nowMs;
    if (interval <= 0) return;
    const typical = (hadEffects ? this.effectFrames : this.plainFrames).add(interval);
    if (typical === undefined) return;
    if (!hadEffects) this.plainFrameMs = typical;
    else if (typical > Math.max(SLOW_FRAME_MS, SLOWDOWN * this.plainFrameMs)) this.onSlow();
    else this.onFast();
  }

  private onSlow(): void {
    if (this.isOnTrial) this.retryMs *= 2;
    this.isOnTrial = false;
    this.fastForMs = 0;
    this.level = Math.min(this.level + 1, SHARES.length - 1);
  }

  private onFast(): void {
    this.fastForMs += WINDOW_MS;
    if (this.fastForMs < this.retryMs) return;
    this.fastForMs = 0;
    this.isOnTrial = this.level > 0;
    this.level = Math.max(this.level - 1, 0);
  }
}
