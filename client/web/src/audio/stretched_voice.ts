import { clamp } from "../math";
import { CHUNK_SECONDS } from "./stretch/chunks";
import type { Stretcher } from "./stretch/stretcher";
import { IGNORED_ERROR, FASTEST_SLEW, SCHEDULING_MARGIN, Voice } from "./voice";

const SCHEDULED_AHEAD = 0.6;
const CHUNKS_ASKED_AHEAD = 2;
/** How far one chunk may be shifted against the one before. */
const LARGEST_STEP = FASTEST_SLEW * CHUNK_SECONDS;

/** Plays the music at another rate but the same pitch, from chunks that a worker stretches. */
export class StretchedVoice extends Voice {
  private next = 0;

  constructor(
    context: BaseAudioContext,
    destination: AudioNode,
    startAt: number,
    zeroAt: number,
    private readonly stretcher: Stretcher,
    private readonly rate: number,
  ) {
    super(context, destination, startAt, zeroAt);
  }

  follow(zeroAt: number): void {
    const { context, stretcher, rate } = this;
    const earliest = Math.max(this.startsAt, context.currentTime + SCHEDULING_MARGIN);
    this.next = Math.max(this.next, Math.floor((earliest - this.zeroAt) / CHUNK_SECONDS));
    for (let ahead = 0; ahead < CHUNKS_ASKED_AHEAD; ahead++)
      stretcher.chunk(rate, this.next + ahead);

    while (this.zeroAt + this.next * CHUNK_SECONDS < earliest + SCHEDULED_AHEAD) {
      const buffer = stretcher.chunk(rate, this.next);
      if (!buffer) return;
      const error = zeroAt - this.zeroAt;
      if (Math.abs(error) > IGNORED_ERROR) this.zeroAt += clamp(error, -LARGEST_STEP, LARGEST_STEP);
      const due = this.zeroAt + this.next++ * CHUNK_SECONDS;
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(this.input);
      source.start(Math.max(due, earliest), Math.max(earliest - due, 0));
    }
  }
}
