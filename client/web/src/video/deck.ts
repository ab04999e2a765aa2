import type { Cue } from "./cues";
import { closeElement, openElement } from "./element";
import { type Delays, Steering } from "./steering";

/** One video element, kept on the cues that it is given. */
export class Deck {
  readonly element: HTMLVideoElement;
  private readonly steering: Steering;
  private readonly closed = new AbortController();
  private seekBeganMs = 0;
  /** An iPhone that saves power plays a video only after a tap. Until then it goes by seeks. */
  private isRefused = false;

  /** `onPicture` is called whenever it may have a new frame to show. */
  constructor(
    address: string,
    delays: Delays,
    private readonly onPicture: () => void,
  ) {
    const element = openElement(address, "auto");
    this.element = element;
    this.steering = new Steering(delays);
    const { signal } = this.closed;
    const onSeeked = (): void => {
      delays.noteSeek((performance.now() - this.seekBeganMs) / 1000);
      onPicture();
    };
    element.addEventListener("seeked", onSeeked, { signal });
    element.addEventListener("loadeddata", onPicture, { signal });
    // iOS decodes no frame of a video that has neither played nor sought.
    element.addEventListener("loadedmetadata", () => this.seek(0), { signal });
    document.addEventListener("pointerup", () => this.onTap(), { signal });
    this.watchFrames();
  }

  get hasPicture(): boolean {
    const { element } = this;
    return element.readyState >= element.HAVE_CURRENT_DATA && !element.seeking;
  }

  /** How many seconds of the video it is from a position. */
  distanceTo(position: number): number {
    return Math.abs(this.element.currentTime - position);
  }

  follow(cue: Cue): void {
    const { element } = this;
    if (element.readyState < element.HAVE_METADATA || element.seeking) return;
    const wanted = this.isRefused ? { position: cue.position, rate: 0 } : cue;
    const { rate, seekTo } = this.steering.order(wanted, element, performance.now() / 1000);
    if (!element.paused) this.onPicture();
    if (rate === 0) element.pause();
    if (seekTo !== undefined) this.seek(seekTo);
    if (rate === 0) return;
    if (element.playbackRate !== rate) element.playbackRate = rate;
    if (element.paused) this.play();
  }

  rest(): void {
    this.follow({ position: this.element.currentTime, rate: 0 });
  }

  close(): void {
    this.closed.abort();
    closeElement(this.element);
  }

  private seek(position: number): void {
    this.seekBeganMs = performance.now();
    this.element.currentTime = position;
  }

  private play(): void {
    // Any other failure is a pause that came first, or shows as the element's error.
    this.element.play().catch((failure: Error) => {
      if (failure.name === "NotAllowedError") this.isRefused = true;
    });
  }

  private onTap(): void {
    if (!this.isRefused) return;
    this.isRefused = false;
    this.play();
  }

  /**
   * A browser may hand over a frame a little after it says that it has sought. Also, Chromium lets a
   * video that nobody watches fall behind, as a spare deck would.
   */
  private watchFrames(): void {
    if (!("requestVideoFrameCallback" in this.element) || this.closed.signal.aborted) return;
    this.element.requestVideoFrameCallback(() => {
      this.onPicture();
      this.watchFrames();
    });
  }
}
