import { type Processor, startProcessor } from "./worklet_scope";
import "signalsmith-stretch";
import { CHUNK_SECONDS, OVERLAP_SECONDS } from "./chunks";
import type { Channels, ChunkReply, ChunkRequest } from "./chunks";
import { findAttacks, readingAt } from "./time_warp";

const WINDOW_SECONDS = 0.08;
const QUANTUM_FRAMES = 128;

let starting: Promise<Processor> | undefined;
/** The end of the last chunk. If the next one is asked for, it carries on from there. */
let last: { rate: number; index: number; tail: Channels } | undefined;

/** Calls a method as the library's own node does: by a message of [request id, method, ...values]. */
function call(processor: Processor, method: string, ...values: unknown[]): void {
  processor.port.onmessage?.({ data: [0, method, ...values] });
}

function stretch(processor: Processor, request: ChunkRequest): Channels {
  const { rate, index, sampleRate, firstFrame, input } = request;
  const attacks = findAttacks(input[0], firstFrame, sampleRate);
  const length = Math.round(CHUNK_SECONDS * sampleRate);
  const overlap = Math.round(OVERLAP_SECONDS * sampleRate);
  const output = input.map(() => new Float32Array(length + overlap));

  /** Fills `into` with the stretched song from this frame of the chunk on. */
  const render = (frame: number, into: Channels): void => {
    for (let done = 0; done < into[0].length; done += QUANTUM_FRAMES) {
      // What is read now comes out half a window later.
      const time = index * CHUNK_SECONDS + (frame + done) / sampleRate + WINDOW_SECONDS / 2;
      const { position, speed } = readingAt(time, rate, attacks);
      call(processor, "schedule", {
        active: true,
        input: position - firstFrame / sampleRate,
        output: WINDOW_SECONDS / 2,
        rate: speed,
      });
      processor.process(
        [[]],
        [into.map((samples) => samples.subarray(done, done + QUANTUM_FRAMES))],
      );
    }
  };

  call(processor, "dropBuffers");
  call(processor, "addBuffers", input);
  if (last?.rate === rate && last.index === index - 1) {
    last.tail.forEach((tail, channel) => output[channel].set(tail));
    render(
      overlap,
      output.map((samples) => samples.subarray(overlap)),
    );
  } else {
    const warmUp = Math.round(WINDOW_SECONDS * sampleRate);
    call(processor, "configure", { blockMs: WINDOW_SECONDS * 1000 });
    render(
      -warmUp,
      input.map(() => new Float32Array(warmUp)),
    );
    render(0, output);
  }
  last = { rate, index, tail: output.map((samples) => samples.slice(length)) };
  for (const samples of output) {
    for (let i = 0; i < overlap; i++) {
      samples[i] *= i / overlap;
      samples[length + i] *= 1 - i / overlap;
    }
  }
  return output;
}

self.onmessage = async ({ data: request }: MessageEvent<ChunkRequest>) => {
  starting ??= startProcessor(request.sampleRate, request.input.length);
  const output = stretch(await starting, request);
  const reply: ChunkReply = { rate: request.rate, index: request.index, output };
  self.postMessage(reply, { transfer: output.map(({ buffer }) => buffer) });
};

// Only errors reach the page, which then plays without stretching.
self.onunhandledrejection = ({ reason }) => {
  throw reason;
};
