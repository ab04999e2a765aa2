import { decodeSound } from "../decode";

export type MicrophoneFault = "insecure" | "refused" | "missing" | "busy" | "filtered";

/** Each of these changes the sweeps, and echo cancellation would take out the host's own. */
const FILTERS = ["echoCancellation", "noiseSuppression", "autoGainControl"] as const;
/** High enough that a browser without plain PCM keeps the waveform. */
const BITS_PER_SECOND = 256_000;
const PCM = "audio/webm;codecs=pcm";

/** Browsers give a microphone only to https and localhost. */
export const mayHaveMicrophone = (): boolean => isSecureContext && "mediaDevices" in navigator;

/**
 * An open microphone. It records with MediaRecorder, which loses no sample when the page is busy
 * and leaves the speaker's clock alone. The sound stays in this page's memory.
 */
export class Microphone {
  private readonly recorder: MediaRecorder;
  private readonly recorded: Promise<Blob>;

  private constructor(private readonly stream: MediaStream) {
    const mimeType = MediaRecorder.isTypeSupported(PCM) ? PCM : undefined;
    this.recorder = new MediaRecorder(stream, { mimeType, audioBitsPerSecond: BITS_PER_SECOND });
    this.recorded = new Promise((resolve) => {
      this.recorder.ondataavailable = ({ data }) => resolve(data);
    });
  }

  static async open(): Promise<Microphone | MicrophoneFault> {
    if (!mayHaveMicrophone()) return "insecure";
    let stream: MediaStream | undefined;
    try {
      const audio = Object.fromEntries(FILTERS.map((filter) => [filter, false]));
      stream = await navigator.mediaDevices.getUserMedia({ audio });
      const granted = stream.getAudioTracks()[0].getSettings();
      if (!FILTERS.some((filter) => granted[filter])) return new Microphone(stream);
      release(stream);
      return "filtered";
    } catch (failure) {
      if (stream) release(stream);
      const { name } = failure as DOMException;
      if (name === "NotAllowedError" || name === "SecurityError") return "refused";
      return name === "NotFoundError" ? "missing" : "busy";
    }
  }

  record(): void {
    this.recorder.start();
  }

  /** Closes it, and gives what was recorded. Nothing if the microphone was unplugged meanwhile. */
  async finish(): Promise<Float32Array | undefined> {
    const isWhole = this.recorder.state === "recording";
    this.close();
    if (!isWhole) return undefined;
    // One channel, since a mix of two microphones would hear each sweep twice.
    return (await decodeSound(await (await this.recorded).arrayBuffer())).getChannelData(0);
  }

  close(): void {
    if (this.recorder.state !== "inactive") this.recorder.stop();
    release(this.stream);
  }
}

function release(stream: MediaStream): void {
  for (const track of stream.getTracks()) track.stop();
}
