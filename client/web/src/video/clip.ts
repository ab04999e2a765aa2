import type { Cue, Cues } from "./cues";
import { Deck } from "./deck";
import { Delays, LONGEST_START_DELAY } from "./steering";

/** A video is opened this many seconds before it is needed, so that it has time to arrive. */
const OPENING_SECONDS = 8;
/** The spare deck starts this many real seconds before a jump, so that it is in step by then. */
const RUN_UP_SECONDS = 1;
/** A deck that is this near to where it should be gets there by itself. */
const NEAR_SECONDS = 0.1;

/** Where a deck must be now, to be at `next` on time. */
function runUpTo({ position, rate, inSeconds }: NonNullable<Cues["next"]>): Cue {
  const runUp = Math.min(inSeconds, RUN_UP_SECONDS);
  return { position: position - runUp * rate, rate: inSeconds > runUp ? 0 : rate };
}

/**
 * Plays one of a chart's videos. A seek takes time, so before a jump that is known, such as the
 * turn of a loop, a spare deck runs up to the place and then takes over.
 */
export class Clip {
  /** Rises whenever `picture` may have changed. */
  version = 0;
  private readonly delays = new Delays();
  private deck: Deck | undefined;
  private spare: Deck | undefined;

  constructor(
    private readonly address: string,
    private readonly duration: number,
  ) {}

  /** The element to draw, unless it has no frame just now. */
  get picture(): HTMLVideoElement | undefined {
    return this.deck?.hasPicture ? this.deck.element : undefined;
  }

  get error(): MediaError | undefined {
    return this.deck?.element.error ?? this.spare?.element.error ?? undefined;
  }

  covers(position: number): boolean {
    return position >= 0 && position < this.duration;
  }

  /** Whether it is on screen, or soon will be. The cues' positions count from the video's start. */
  isNeeded({ now, next }: Cues): boolean {
    return this.isNear(now) || (!!next && next.inSeconds < OPENING_SECONDS && this.isNear(next));
  }

  follow({ now, next }: Cues): void {
    if (this.deck?.isStuck || this.spare?.isStuck) this.close();
    const place = Math.max(now.position, 0);
    const { deck, spare } = this;
    if (deck && spare && deck.distanceTo(place) > spare.distanceTo(place) + NEAR_SECONDS) {
      [this.deck, this.spare] = [spare, deck];
      this.version++;
    }
    const jumps =
      next &&
      next.rate > 0 &&
      this.isNear(next) &&
      Math.abs(now.position + now.rate * next.inSeconds - next.position) > NEAR_SECONDS;
    // A video takes a moment to start, so it is told early of a pause's end.
    const resumes = next && !jumps && now.rate === 0 && next.inSeconds < LONGEST_START_DELAY;
    (this.deck ??= this.openDeck()).follow(resumes ? runUpTo(next) : now);
    if (jumps && next.inSeconds < OPENING_SECONDS)
      (this.spare ??= this.openDeck()).follow(runUpTo(next));
    else this.spare?.rest();
  }

  close(): void {
    this.deck?.close();
    this.spare?.close();
    this.deck = this.spare = undefined;
  }

  private isNear({ position }: Cue): boolean {
    return position > -OPENING_SECONDS && position < this.duration;
  }

  private openDeck(): Deck {
    const deck: Deck = new Deck(this.address, this.delays, () => {
      if (deck === this.deck) this.version++;
    });
    return deck;
  }
}
