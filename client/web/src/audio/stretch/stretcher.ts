import { CHUNK_SECONDS, type ChunkReply, type ChunkRequest, CONTEXT_SECONDS } from "./chunks";

/** About 12 MB, and enough to hold a short loop. */
const CHUNKS_KEPT = 64;
const WARM_UP_RATE = 0.5;
const MOST_CHANNELS = 2;

/** Has one piece of music stretched in a worker, and keeps the latest chunks. */
export class Stretcher {
  /** False once the worker has failed, as where WebAssembly is turned off. */
  works = true;
  private worker: Worker | undefined;
  private readonly chunks = new Map<string, AudioBuffer>();
  private readonly awaited = new Set<string>();

  constructor(
    private readonly music: AudioBuffer,
    private readonly onFailure: () => void,
  ) {}

  get isBusy(): boolean {
    return this.works && this.awaited.size > 0;
  }

  /** Starts the worker, so that the first change of rate does not wait for it. */
  warmUp(): void {
    if (!this.worker) this.chunk(WARM_UP_RATE, 0);
  }

  /** The chunk if it is there. If not, it is asked for. */
  chunk(rate: number, index: number): AudioBuffer | undefined {
    const key = `${rate}:${index}`;
    const chunk = this.chunks.get(key);
    if (!chunk && !this.awaited.has(key)) {
      this.awaited.add(key);
      this.ask(rate, index);
    }
    return chunk;
  }

  dispose(): void {
    this.worker?.terminate();
  }

  private ask(rate: number, index: number): void {
    const { music } = this;
    const { sampleRate } = music;
    const frameAt = (seconds: number): number => Math.max(0, Math.round(seconds * sampleRate));
    const firstFrame = frameAt(index * CHUNK_SECONDS * rate - CONTEXT_SECONDS);
    const frames = frameAt((index + 1) * CHUNK_SECONDS * rate + CONTEXT_SECONDS) - firstFrame;
    const input = Array.from(
      { length: Math.min(music.numberOfChannels, MOST_CHANNELS) },
      (_, channel) => {
        const samples = new Float32Array(frames);
        if (firstFrame < music.length) music.copyFromChannel(samples, channel, firstFrame);
        return samples;
      },
    );
    const request: ChunkRequest = { rate, index, sampleRate, firstFrame, input };
    this.worker ??= this.startWorker();
    this.worker.postMessage(
      request,
      input.map(({ buffer }) => buffer),
    );
  }

  private startWorker(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<ChunkReply>) => this.keep(data);
    worker.onerror = () => {
      if (this.works) this.onFailure();
      this.works = false;
    };
    return worker;
  }

  private keep({ rate, index, output }: ChunkReply): void {
    const { sampleRate } = this.music;
    const length = output[0].length;
    const buffer = new AudioBuffer({ length, sampleRate, numberOfChannels: output.length });
    output.forEach((samples, channel) => buffer.copyToChannel(samples, channel));
    const key = `${rate}:${index}`;
    this.awaited.delete(key);
    this.chunks.set(key, buffer);
    const [oldest] = this.chunks.keys();
    if (this.chunks.size > CHUNKS_KEPT) this.chunks.delete(oldest);
  }
}
