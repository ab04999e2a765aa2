import { effect, signal } from "@preact/signals";
import { ApiFailure } from "../api/http";
import type { Playback } from "../room/playback";
import { settings } from "../settings";
import { ChartLoader, type LoadedChart } from "./chart_loader";

const RETRY_MS = 1500;

export type Loading =
  | { state: "none" | "done" }
  | { state: "loading"; share: number }
  | { state: "failed"; failure: unknown };

/** Shared by all screens, so that going from the room to practice fetches nothing again. */
const loader = new ChartLoader();

/** Loads the chart that a timeline names, as soon as it is scheduled. */
export class ChartFeed {
  /** The latest that has loaded. The game takes it up when the timeline gets there. */
  readonly chart = signal<LoadedChart | undefined>(undefined);
  readonly loading = signal<Loading>({ state: "none" });
  private wanted: string | undefined;
  private attempt = 0;
  private retryTimer: number | undefined;
  private readonly stopFollowing: () => void;

  constructor(private readonly playback: Playback) {
    this.stopFollowing = effect(() => {
      const wanted = `${playback.timeline.value.segments.at(-1)?.chart}:${settings.speedModel.value}`;
      if (wanted !== this.wanted) void this.load();
      this.wanted = wanted;
    });
  }

  /** Also for trying again after a failure. */
  async load(): Promise<void> {
    clearTimeout(this.retryTimer);
    const attempt = ++this.attempt;
    const id = this.playback.timeline.peek().segments.at(-1)?.chart;
    const setLoading = (loading: Loading): void => {
      if (attempt === this.attempt) this.loading.value = loading;
    };
    if (!id) {
      this.chart.value = undefined;
      return setLoading({ state: "none" });
    }
    setLoading({ state: "loading", share: 0 });
    // The music goes on arriving after another file has failed the load.
    const onProgress = (share: number): void => {
      if (this.loading.peek().state === "loading") setLoading({ state: "loading", share });
    };
    try {
      const chart = await loader.load(id, settings.speedModel.peek(), onProgress);
      if (attempt === this.attempt) this.chart.value = chart;
      setLoading({ state: "done" });
    } catch (failure) {
      setLoading({ state: "failed", failure });
      if (attempt === this.attempt && failure instanceof ApiFailure && failure.isTemporary) {
        this.retryTimer = window.setTimeout(() => void this.load(), RETRY_MS);
      }
    }
  }

  dispose(): void {
    this.attempt++;
    clearTimeout(this.retryTimer);
    this.stopFollowing();
  }
}
