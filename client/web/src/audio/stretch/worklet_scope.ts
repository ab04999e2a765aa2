// Signalsmith Stretch comes as an AudioWorklet processor, and plain http has no AudioWorklet. This
// gives a worker the few globals that the processor needs. Import it before the library.

export interface Port {
  onmessage?: (event: { data: unknown[] }) => void;
  postMessage(message: unknown[]): void;
}

export interface Processor {
  port: Port;
  process(inputs: Float32Array[][], outputs: Float32Array[][]): boolean;
}

type ProcessorClass = new (options: AudioWorkletNodeOptions) => Processor;

let registered: ProcessorClass | undefined;

Object.assign(globalThis, {
  currentTime: 0,
  AudioWorkletProcessor: class {
    port: Port = { postMessage: () => undefined };
  },
  registerProcessor: (_name: string, processor: ProcessorClass) => (registered = processor),
});

/** Resolves once the processor's WebAssembly is running. */
export function startProcessor(sampleRate: number, channels: number): Promise<Processor> {
  return new Promise((resolve) => {
    if (!registered) throw new Error("the stretching library registered no processor");
    Object.assign(globalThis, { sampleRate });
    const processor = new registered({ numberOfOutputs: 1, outputChannelCount: [channels] });
    processor.port.postMessage = ([kind]) => kind === "ready" && resolve(processor);
  });
}
