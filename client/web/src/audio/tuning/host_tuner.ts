import { signal } from "@preact/signals";
import { postJson, sendJson } from "../../api/http";
import type { Tuning, TuningResult } from "../../room/messages";
import type { Room } from "../../room/room";
import { settings } from "../../settings";
import { isRunningAt } from "../../time/timeline";
import { runningSpeaker, unlockSound } from "../output";
import { SEARCH_SECONDS } from "./arrival";
import { measureTurns, type Unmeasured } from "./measure";
import { Microphone, type MicrophoneFault } from "./microphone";
import { playTurns } from "./play_turn";
import { SWEEP_SECONDS } from "./sweep";

/** Why no phone was tuned. Those of `Unmeasured` are about the host's own speaker. */
export type TuningFault = MicrophoneFault | Unmeasured | "silent" | "interrupted";

export type TuningProgress =
  | { step: "idle" | "asking" }
  /** `member` has the turn now. It is null for the host. */
  | { step: "listening"; share: number; member: string | null }
  | { step: "done"; results: TuningResult[] }
  | { step: "fault"; fault: TuningFault }
  | { step: "failed"; failure: unknown };

const POLL_MS = 50;
/** A speaker that has not started by then never will. */
const SPEAKER_TIMEOUT_MS = 4000;
/** The last sweep is recorded to its end, even through the slowest microphone. */
const RECORDED_AFTER_US = (SWEEP_SECONDS + SEARCH_SECONDS) * 1e6;

const nextPoll = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, POLL_MS));

/** The host's side of a tuning: it listens to all turns, and hands in what it has heard. */
export class HostTuner {
  readonly progress = signal<TuningProgress>({ step: "idle" });
  private attempt: AbortController | undefined;

  constructor(private readonly room: Room) {}

  /** Call it from a click. */
  async start(): Promise<void> {
    this.cancel();
    const attempt = (this.attempt = new AbortController());
    unlockSound();
    this.progress.value = { step: "asking" };
    let outcome: TuningProgress;
    try {
      const heard = await this.withMicrophone(attempt.signal);
      outcome =
        typeof heard === "string"
          ? { step: "fault", fault: heard }
          : { step: "done", results: heard };
    } catch (failure) {
      outcome = { step: "failed", failure };
    }
    if (!attempt.signal.aborted) this.progress.value = outcome;
    attempt.abort();
  }

  cancel(): void {
    this.attempt?.abort();
    this.progress.value = { step: "idle" };
  }

  private async withMicrophone(stop: AbortSignal): Promise<TuningResult[] | TuningFault> {
    const microphone = await Microphone.open();
    if (typeof microphone === "string") return microphone;
    try {
      const hasSpeaker = await this.speakerStarts(stop);
      if (stop.aborted) return "interrupted";
      return hasSpeaker ? await this.tune(microphone, stop) : "silent";
    } finally {
      microphone.close();
    }
  }

  private async speakerStarts(stop: AbortSignal): Promise<boolean> {
    const deadlineMs = performance.now() + SPEAKER_TIMEOUT_MS;
    while (!stop.aborted && performance.now() < deadlineMs) {
      if (runningSpeaker(performance.now())?.holdClock()) return true;
      await nextPoll();
    }
    return false;
  }

  private async tune(
    microphone: Microphone,
    stop: AbortSignal,
  ): Promise<TuningResult[] | TuningFault> {
    const { room } = this;
    const startUs = room.clockUs(performance.now());
    if (startUs === undefined) return "interrupted";
    microphone.record();
    const { id, turns } = await postJson<Tuning>(`${room.path}/tuning`);
    const handIn = (results: TuningResult[]): Promise<void> =>
      sendJson("POST", `${room.path}/tuning/results`, { id, results });

    let heard: TuningResult[] | TuningFault = "interrupted";
    try {
      // With its own offset, since the phones are to match the music that this speaker plays.
      const own = turns.filter((turn) => turn.member === null);
      const playing = playTurns(room, own, settings.audioOffsetMs.peek(), stop);
      if (await this.waitOut(turns, stop)) {
        const samples = await microphone.finish();
        if (!samples) heard = "missing";
        else
          heard =
            (await playing) === "played" ? measureTurns({ samples, startUs }, turns) : "unsteady";
      }
    } finally {
      microphone.close();
      // The phones stop waiting by themselves if this is lost.
      if (typeof heard === "string" || stop.aborted) handIn([]).catch(() => undefined);
    }
    if (typeof heard !== "string" && !stop.aborted) await handIn(heard);
    return heard;
  }

  /** False if the room has started to play meanwhile, or has lost its clock. */
  private async waitOut(turns: Tuning["turns"], stop: AbortSignal): Promise<boolean> {
    const { room } = this;
    const { epoch } = room.timeline.peek();
    const fromUs = turns[0].rising_us;
    const untilUs = turns[turns.length - 1].falling_us + RECORDED_AFTER_US;
    for (;;) {
      const nowUs = room.clockUs(performance.now());
      const timeline = room.timeline.peek();
      if (stop.aborted || nowUs === undefined || timeline.epoch !== epoch) return false;
      if (isRunningAt(timeline, nowUs)) return false;
      if (nowUs >= untilUs) return true;
      const member = turns.filter((turn) => turn.rising_us <= nowUs).at(-1)?.member ?? null;
      const share = Math.max(nowUs - fromUs, 0) / (untilUs - fromUs);
      this.progress.value = { step: "listening", share, member };
      await nextPoll();
    }
  }
}
