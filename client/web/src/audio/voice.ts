// Times here are seconds on the audio clock.

/** The audio thread works ahead, so nothing can be scheduled sooner than this. */
export const SCHEDULING_MARGIN = 0.02;
/** Errors under this are left alone. */
export const IGNORED_ERROR = 0.0004;
/** A voice catches up by running at most this share faster or slower. */
export const FASTEST_SLEW = 0.002;
/** Under one buffer of the device. A drop-out loses that much, and slewing would take seconds. */
const LARGEST_SLEWED_ERROR = 0.005;
const FADE = 0.004;

/** Plays the music for one run. `zeroAt` is when it would have been at position 0, had it always run at this rate. */
export abstract class Voice {
  /** Sources connect here. */
  protected readonly input: GainNode;
  protected readonly startsAt: number;
  private readonly release: GainNode;
  private endsAt = Infinity;

  constructor(
    protected readonly context: BaseAudioContext,
    destination: AudioNode,
    startAt: number,
    protected zeroAt: number,
  ) {
    this.startsAt = Math.max(startAt, context.currentTime + SCHEDULING_MARGIN);
    this.input = new GainNode(context, { gain: 0 });
    this.release = new GainNode(context);
    this.input.connect(this.release).connect(destination);
    this.input.gain.setValueAtTime(0, this.startsAt);
    this.input.gain.linearRampToValueAtTime(1, this.startsAt + FADE);
  }

  /** Whether it is too far from `zeroAt` to slew there, so that a new voice must take over. */
  isLost(zeroAt: number): boolean {
    const canStillMove = this.startsAt > this.context.currentTime + 2 * SCHEDULING_MARGIN;
    return Math.abs(zeroAt - this.zeroAt) > (canStillMove ? IGNORED_ERROR : LARGEST_SLEWED_ERROR);
  }

  /** Call it often, with the latest `zeroAt`. */
  abstract follow(zeroAt: number): void;

  /** Fades out at `time`, or as soon after as it can. */
  endAt(time: number): void {
    const now = this.context.currentTime;
    const isUnchanged = time === this.endsAt || Math.abs(time - this.endsAt) < IGNORED_ERROR;
    if (isUnchanged || this.endsAt <= now + SCHEDULING_MARGIN) return;
    const { gain } = this.release;
    gain.cancelScheduledValues(now);
    this.endsAt = Math.max(time, now + SCHEDULING_MARGIN);
    if (this.endsAt === Infinity) return;
    gain.setValueAtTime(1, this.endsAt);
    gain.linearRampToValueAtTime(0, this.endsAt + FADE);
  }

  get isOver(): boolean {
    return this.context.currentTime > this.endsAt + FADE;
  }

  dispose(): void {
    this.release.disconnect();
  }
}
