import { IGNORED_ERROR, FASTEST_SLEW, Voice } from "./voice";

/** A voice whose sound begins further ahead than this can be replaced unheard. */
const SILENT_AHEAD = 0.1;
/** A slew goes on until the error is this small, so that it does not switch on and off. */
const SLEW_TARGET = IGNORED_ERROR / 4;

/** Plays the music as it is, so that its pitch follows the rate. */
export class DirectVoice extends Voice {
  private readonly source: AudioBufferSourceNode;
  /** How much faster than the rate it runs, to catch up. */
  private trim = 0;
  private trimmedAt: number;

  constructor(
    context: BaseAudioContext,
    destination: AudioNode,
    startAt: number,
    zeroAt: number,
    music: AudioBuffer,
    private readonly rate: number,
  ) {
    super(context, destination, startAt, zeroAt);
    this.source = new AudioBufferSourceNode(context, { buffer: music, playbackRate: rate });
    this.source.connect(this.input);
    this.trimmedAt = Math.max(this.startsAt, zeroAt);
    this.source.start(this.trimmedAt, (this.trimmedAt - zeroAt) * rate);
  }

  override isLost(zeroAt: number): boolean {
    // During a count-in nothing sounds yet, so a new start costs nothing and slewing cannot begin.
    const isSilent = this.trimmedAt > this.context.currentTime + SILENT_AHEAD;
    return isSilent ? Math.abs(zeroAt - this.zeroAt) > IGNORED_ERROR : super.isLost(zeroAt);
  }

  follow(zeroAt: number): void {
    const now = this.context.currentTime;
    if (now <= this.trimmedAt) return;
    this.zeroAt -= this.trim * (now - this.trimmedAt);
    this.trimmedAt = now;
    const behind = this.zeroAt - zeroAt;
    const settlesWithin = this.trim === 0 ? IGNORED_ERROR : SLEW_TARGET;
    const trim = Math.abs(behind) < settlesWithin ? 0 : Math.sign(behind) * FASTEST_SLEW;
    if (trim !== this.trim) this.source.playbackRate.value = this.rate * (1 + trim);
    this.trim = trim;
  }

  override dispose(): void {
    this.source.stop();
    super.dispose();
  }
}
