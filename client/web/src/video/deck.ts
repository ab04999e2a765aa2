import type { Cue } from "./cues";
import { closeElement, openElement } from "./element";
import { type Delays, Steering } from "./steering";

/** A browser that has decoded no frame this long after it read the header is waiting to be asked. */
const FIRST_FRAME_MS = 500;
/** A seek into what has already arrived never takes this long, unless the browser has lost it. */
const STUCK_SEEK_MS = 5000;

/** One video element, kept on the cues that it is given. */
export class Deck {
  readonly element: HTMLVideoElement;
  private readonly steering: Steering;
  private readonly closed = new AbortController();
  private headerReadMs = Infinity;
  private seekBeganMs: number | undefined;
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
      delays.noteSeek(this.seekingForMs / 1000);
      onPicture();
    };
    element.addEventListener("seeked", onSeeked, { signal });
    element.addEventListener("loadeddata", onPicture, { signal });
    element.addEventListener("loadedmetadata", () => (this.headerReadMs = performance.now()), {
      signal,
    });
    document.addEventListener("pointerup", () => this.onTap(), { signal });
    this.watchFrames();
  }

  get hasPicture(): boolean {
    const { element } = this;
    return element.readyState >= element.HAVE_CURRENT_DATA && !element.seeking;
  }

  get isStuck(): boolean {
    const { seeking, buffered, currentTime } = this.element;
    if (!seeking || this.seekingForMs < STUCK_SEEK_MS) return false;
    const ranges = Array.from({ length: buffered.length }, (_, i) => i);
    return ranges.some((i) => buffered.start(i) <= currentTime && currentTime < buffered.end(i));
  }

  private get seekingForMs(): number {
    return performance.now() - (this.seekBeganMs ?? performance.now());
  }

  /** How many seconds of the video it is from a position. */
  distanceTo(position: number): number {
    return Math.abs(this.element.currentTime - position);
  }

  follow(cue: Cue): void {
    const { element } = this;
    if (element.seeking) return;
    if (this.seekBeganMs === undefined && !this.hasPicture && element.paused) {
      // iOS decodes no frame of a video that has neither played nor sought.
      if (performance.now() > this.headerReadMs + FIRST_FRAME_MS) this.seek(0);
      return;
    }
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
