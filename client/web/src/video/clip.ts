import type { Cue, Cues } from "./cues";
import { Deck } from "./deck";

/** A video is opened this many seconds before it is needed, so that it has time to arrive. */
const OPENING_SECONDS = 8;
/** The spare deck starts this many real seconds before a jump, so that it is in step by then. */
const RUN_UP_SECONDS = 1;
/** A deck that is this near to where it should be gets there by itself. */
const NEAR_SECONDS = 0.1;

/**
 * Plays one of a chart's videos. A seek takes time, so before a jump that is known, such as the
 * turn of a loop, a spare deck runs up to the place and then takes over.
 */
export class Clip {
  /** Rises whenever `picture` may have changed. */
  version = 0;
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
    const place = Math.max(now.position, 0);
    const { deck, spare } = this;
    if (deck && spare && deck.distanceTo(place) > spare.distanceTo(place) + NEAR_SECONDS) {
      [this.deck, this.spare] = [spare, deck];
      this.version++;
    }
    (this.deck ??= this.openDeck()).follow(now);

    const jumps =
      next &&
      next.rate > 0 &&
      this.isNear(next) &&
      Math.abs(now.position + now.rate * next.inSeconds - next.position) > NEAR_SECONDS;
    if (jumps && next.inSeconds < OPENING_SECONDS) {
      const runUp = Math.min(next.inSeconds, RUN_UP_SECONDS);
      const rate = next.inSeconds <= RUN_UP_SECONDS ? next.rate : 0;
      (this.spare ??= this.openDeck()).follow({
        position: next.position - runUp * next.rate,
        rate,
      });
    } else this.spare?.element.pause();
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
    const deck: Deck = new Deck(this.address, () => {
      if (deck === this.deck) this.version++;
    });
    return deck;
  }
}
