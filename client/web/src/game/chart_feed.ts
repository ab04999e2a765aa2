import { batch, computed, effect, signal } from "@preact/signals";
import { isTemporary } from "../api/http";
import type { Playback } from "../room/playback";
import { settings } from "../settings";
import { ChartLoader, type LoadedChart } from "./chart_loader";
import type { Loading } from "./loading";
import type { Music } from "./music";

const RETRY_MS = 1500;

/** Shared by all screens, so that going from the room to practice fetches nothing again. */
const loader = new ChartLoader();

/** Loads the chart that a timeline names, as soon as it is scheduled, and its music beside it. */
export class ChartFeed {
  /** The latest that can be shown. The game takes it up when the timeline gets there. */
  readonly chart = signal<LoadedChart | undefined>(undefined);
  /** While it is false no download of music begins, and none is waited for. */
  readonly wantsMusic = signal(true);
  /** Whether `chart` can be played: its music has arrived, is unusable, or is not wanted. */
  readonly isReady = computed(() => {
    const music = this.chart.value?.music;
    return music !== undefined && (!this.wantsMusic.value || music.loading.value.state === "done");
  });
  /** Of the timeline's latest chart and its music together. The share is the music's. */
  readonly loading = computed((): Loading => {
    const chart = this.chartLoading.value;
    const music = this.wantsMusic.value ? this.music.value?.loading.value : undefined;
    if (chart.state === "failed" || chart.state === "none") return chart;
    return music?.state === "loading" || music?.state === "failed" ? music : chart;
  });

  private readonly chartLoading = signal<Loading>({ state: "none" });
  private readonly music = signal<Music | undefined>(undefined);
  private wanted: string | undefined;
  private attempt = 0;
  private readonly stops: (() => void)[];

  constructor(private readonly playback: Playback) {
    this.stops = [
      effect(() => this.followTimeline()),
      effect(() => this.fetchMusicIfWanted()),
      effect(() => this.scheduleRetry()),
    ];
  }

  /** Fetches again what has failed. */
  retry(): void {
    if (this.chartLoading.peek().state === "failed") void this.load();
    else void this.music.peek()?.fetch();
  }

  dispose(): void {
    this.attempt++;
    for (const stop of this.stops) stop();
  }

  private followTimeline(): void {
    const id = this.playback.timeline.value.segments.at(-1)?.chart;
    const wanted = `${id}:${settings.speedModel.value}`;
    if (wanted !== this.wanted) void this.load();
    this.wanted = wanted;
  }

  private fetchMusicIfWanted(): void {
    const music = this.music.value;
    if (this.wantsMusic.value && music?.loading.value.state === "none") void music.fetch();
  }

  /** Returns what calls it off. */
  private scheduleRetry(): (() => void) | undefined {
    const loading = this.loading.value;
    if (loading.state !== "failed" || !isTemporary(loading.failure)) return undefined;
    const timer = setTimeout(() => this.retry(), RETRY_MS);
    return () => clearTimeout(timer);
  }

  private async load(): Promise<void> {
    const attempt = ++this.attempt;
    const ifLatest = (change: () => void): void => {
      if (attempt === this.attempt) batch(change);
    };
    const id = this.playback.timeline.peek().segments.at(-1)?.chart;
    ifLatest(() => {
      this.music.value = undefined;
      this.chartLoading.value = id ? { state: "loading", share: 0 } : { state: "none" };
      if (!id) this.chart.value = undefined;
    });
    if (!id) return;
    try {
      const onMusic = (music: Music): void => ifLatest(() => (this.music.value = music));
      const chart = await loader.load(id, settings.speedModel.peek(), onMusic);
      ifLatest(() => {
        this.chart.value = chart;
        this.chartLoading.value = { state: "done" };
      });
    } catch (failure) {
      ifLatest(() => (this.chartLoading.value = { state: "failed", failure }));
    }
  }
}
