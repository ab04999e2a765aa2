import { DEAD_ZONE, FASTEST_SLEW, Voice } from "./voice";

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
    const isSilent = this.trimmedAt > this.context.currentTime + 0.1;
    return isSilent ? Math.abs(zeroAt - this.zeroAt) > DEAD_ZONE : super.isLost(zeroAt);
  }

  follow(zeroAt: number): void {
    const now = this.context.currentTime;
    if (now <= this.trimmedAt) return;
    this.zeroAt -= this.trim * (now - this.trimmedAt);
    this.trimmedAt = now;
    const behind = this.zeroAt - zeroAt;
    const settlesWithin = this.trim === 0 ? DEAD_ZONE : DEAD_ZONE / 4;
    const trim = Math.abs(behind) < settlesWithin ? 0 : Math.sign(behind) * FASTEST_SLEW;
    if (trim !== this.trim) this.source.playbackRate.value = this.rate * (1 + trim);
    this.trim = trim;
  }

  override dispose(): void {
    this.source.stop();
    super.dispose();
  }
}
