import { blobAddress, type ChartDetails } from "../api/charts";
import type { Omission } from "../render/omission";
import type { Video } from "../table/extra";
import type { Table } from "../table/table";
import { Clip } from "./clip";
import type { Cue, Cues } from "./cues";
import { probeVideo } from "./probe";

const MOST_VIDEOS = 32;
/** Each takes a decoder and one of the browser's six connections, and in a loop two of each. */
const MOST_VIDEOS_AT_ONCE = 3;
const RETRY_MS = 2000;

/** A video that is on screen. */
export interface VideoPicture {
  video: Video;
  clip: Clip;
}

interface Chart {
  entry: ChartDetails;
  table: Table;
}

/** Stays the same across revisions while the video's file does. */
interface Slot {
  video: Video;
  address: string;
  /** Absent until the file has been probed. */
  clip: Clip | "unplayable" | undefined;
  isCrowdedOut: boolean;
}

function shifted({ now, next }: Cues, seconds: number): Cues {
  const shift = <T extends Cue>(cue: T): T => ({ ...cue, position: cue.position - seconds });
  return { now: shift(now), next: next && shift(next) };
}

/** Plays a chart's videos along the timeline. Only those that are needed soon are open. */
export class VideoSet {
  /** It stays the same array until it changes. */
  omissions: readonly Omission[] = [];
  /** Changes whenever the pictures that follow() gives may have. */
  version = "";
  private table: Table | undefined;
  private slots: Slot[] = [];
  private isProbing = false;
  private retryAtMs = 0;

  /** Call it for each frame. With no chart, it closes all videos. */
  follow(chart: Chart | undefined, cues: Cues): VideoPicture[] {
    if (chart?.table !== this.table) this.take(chart);
    const pictures: VideoPicture[] = [];
    this.version = "";
    if (!chart || this.slots.length === 0) return pictures;
    void this.probeNext();
    for (const slot of this.slots) {
      const { video, clip } = slot;
      if (!(clip instanceof Clip)) continue;
      const own = shifted(cues, chart.table.offsetSeconds + video.start);
      if (clip.error) this.onError(slot, clip);
      else if (slot.isCrowdedOut || !clip.isNeeded(own)) clip.close();
      else {
        clip.follow(own);
        if (clip.covers(own.now.position)) pictures.push({ video, clip });
      }
    }
    this.version = pictures.map(({ clip }) => clip.version).join();
    return pictures;
  }

  dispose(): void {
    this.take(undefined);
  }

  private take(chart: Chart | undefined): void {
    const spare = new Set(this.slots);
    const videos = chart?.table.extra.videos.slice(0, MOST_VIDEOS) ?? [];
    this.table = chart?.table;
    this.slots = videos.map((video) => {
      const file = chart?.entry.files.find(({ name }) => name === video.file);
      const address = file ? blobAddress(file) : "";
      const slot = [...spare].find((old) => old.address === address);
      if (!slot)
        return { video, address, clip: file ? undefined : "unplayable", isCrowdedOut: false };
      spare.delete(slot);
      return Object.assign(slot, { video });
    });
    for (const { clip } of spare) if (clip instanceof Clip) clip.close();
    this.review();
  }

  /** One file at a time, so that the music and the pictures get most of the link. */
  private async probeNext(): Promise<void> {
    const address = this.slots.find((slot) => slot.clip === undefined)?.address;
    if (address === undefined || this.isProbing || performance.now() < this.retryAtMs) return;
    this.isProbing = true;
    const found = await probeVideo(address);
    this.isProbing = false;
    if (found === "unreachable") return void (this.retryAtMs = performance.now() + RETRY_MS);
    for (const slot of this.slots) {
      if (slot.address === address)
        slot.clip ??= found === "unplayable" ? found : new Clip(address, found);
    }
    this.review();
  }

  /** A video whose connection broke begins again with its probe. */
  private onError(slot: Slot, clip: Clip): void {
    const isDamaged = clip.error?.code === MediaError.MEDIA_ERR_DECODE;
    clip.close();
    slot.clip = isDamaged ? "unplayable" : undefined;
    this.retryAtMs = performance.now() + RETRY_MS;
    this.review();
  }

  /** Decides which videos are past the limits, and lists all that are skipped. */
  private review(): void {
    const omissions: Omission[] = [];
    const admitted: VideoPicture[] = [];
    for (const slot of [...this.slots].sort((a, b) => a.video.start - b.video.start)) {
      const { video, clip } = slot;
      const name = video.file;
      if (clip === "unplayable") omissions.push({ reason: clip, name });
      if (!(clip instanceof Clip)) continue;
      const running = admitted.filter((other) =>
        other.clip.covers(video.start - other.video.start),
      );
      slot.isCrowdedOut = running.length >= MOST_VIDEOS_AT_ONCE;
      if (!slot.isCrowdedOut) admitted.push({ video, clip });
      else omissions.push({ reason: "tooManyVideosAtOnce", name, limit: MOST_VIDEOS_AT_ONCE });
    }
    const surplus = new Set(this.table?.extra.videos.slice(MOST_VIDEOS).map(({ file }) => file));
    for (const name of surplus)
      omissions.push({ reason: "tooManyVideos", name, limit: MOST_VIDEOS });
    this.omissions = omissions;
  }
}
