import { signal } from "@preact/signals";
import type { Report, uploadPackage } from "../../api/charts";
import { type Dropped, packageOf } from "./dropped";

type Step =
  | { step: "packing" }
  | { step: "sending"; share: number }
  | { step: "checking" }
  | { step: "answered"; report: Report }
  | { step: "failed"; failure: unknown };

export type Upload = { dropped: Dropped } & Step;

/** Sends what is dropped. Whatever is slow, the last drop is the last to become current. */
export class Uploads {
  readonly latest = signal<Upload | undefined>(undefined);
  private running = new AbortController();
  /** Settles once the server has finished with every earlier drop. */
  private earlier: Promise<unknown> = Promise.resolve();

  constructor(private readonly send: typeof uploadPackage) {}

  /** Cancels the drop before it. Resolves when this one has ended, in whatever way. */
  start(dropped: Dropped): Promise<void> {
    this.cancel();
    const ended = this.run(dropped, this.running.signal, this.earlier);
    this.earlier = Promise.all([this.earlier, ended]);
    return ended;
  }

  cancel(): void {
    this.running.abort();
    this.running = new AbortController();
    this.latest.value = undefined;
  }

  private async run(dropped: Dropped, stop: AbortSignal, earlier: Promise<unknown>): Promise<void> {
    const show = (step: Step): void => {
      if (!stop.aborted) this.latest.value = { dropped, ...step };
    };
    const onProgress = (share: number): void =>
      show(share < 1 ? { step: "sending", share } : { step: "checking" });
    try {
      show({ step: "packing" });
      const bytes = await packageOf(dropped, stop);
      onProgress(0);
      // A package that has arrived cannot be called back, and its check might end after this one's.
      await earlier;
      if (!stop.aborted)
        show({ step: "answered", report: await this.send(bytes, onProgress, stop) });
    } catch (failure) {
      show({ step: "failed", failure });
    }
  }
}
