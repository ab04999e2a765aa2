import { batch, computed, signal } from "@preact/signals";
import type { PackageFile } from "../api/charts";
import { isTemporary } from "../api/http";
import { fetchSound } from "./fetch_sound";
import type { Loading } from "./loading";

/** A chart's music, which arrives after the chart, and only if it is asked for. */
export class Music {
  readonly sound = signal<AudioBuffer | undefined>(undefined);
  /** It is "failed" only where another try may help. */
  readonly loading = signal<Loading>({ state: "none" });
  /** Whether the chart has to be played without it. */
  readonly isUnusable = computed(() => this.loading.value.state === "done" && !this.sound.value);
  private download: AbortController | undefined;

  constructor(readonly file: PackageFile | null) {}

  /** Does nothing if the music is there or on its way. */
  async fetch(): Promise<void> {
    if (this.download || this.sound.peek()) return;
    const download = (this.download = new AbortController());
    const stop = download.signal;
    const onProgress = (share: number): void => {
      if (!stop.aborted) this.loading.value = { state: "loading", share };
    };
    onProgress(0);
    let sound: AudioBuffer | undefined;
    let outcome: Loading = { state: "done" };
    try {
      if (this.file) sound = await fetchSound(this.file, { onProgress, stop });
    } catch (failure) {
      if (isTemporary(failure)) outcome = { state: "failed", failure };
    }
    if (stop.aborted) return;
    this.download = undefined;
    batch(() => {
      this.sound.value = sound;
      this.loading.value = outcome;
    });
  }

  /** Leaves the link to other files. Music that has arrived stays. */
  cancel(): void {
    if (!this.download) return;
    this.download.abort();
    this.download = undefined;
    this.loading.value = { state: "none" };
  }
}
