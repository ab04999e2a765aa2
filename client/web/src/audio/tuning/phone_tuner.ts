import { computed, signal } from "@preact/signals";
import type { Tuning, TuningNews, TuningResult, TuningState } from "../../room/messages";
import type { Room } from "../../room/room";
import { type Playing, playTurns } from "./play_turn";
import { isTuned, takeTunedOffset } from "./tuned_offset";

/** `unplayed`: its sound was off, or its clock not in sync. */
export type PhoneFault = Exclude<TuningResult["outcome"], "tuned" | "cancelled"> | "unplayed";

/** How long after the last turn a result may take. Past that, the host has gone. */
const RESULT_TIMEOUT_MS = 10_000;

interface Attempt {
  id: number;
  stop: AbortController;
  playing: Playing;
}

/** A phone's side of a tuning: it plays in its turn, and takes the result. */
export class PhoneTuner {
  readonly isUnderWay = signal(false);
  /** From a result until the next song. */
  readonly hasNewOffset = signal(false);
  /** Why the last tuning has changed nothing. */
  readonly fault = signal<PhoneFault | undefined>(undefined);
  readonly state = computed((): TuningState => {
    if (this.fault.value) return "unheard";
    return isTuned.value ? "tuned" : "untuned";
  });
  private attempt: Attempt | undefined;

  constructor(private readonly room: Room) {}

  receive(news: TuningNews): void {
    if (news.type === "tuning") return this.takeTurn(news);
    const { attempt } = this;
    if (attempt?.id !== news.id) return;
    this.stop();
    if (news.outcome === "cancelled") return;
    // Whatever was heard in a turn that it has missed was another device.
    if (attempt.playing !== "played") {
      this.fault.value = attempt.playing;
    } else if (news.outcome === "tuned") {
      takeTunedOffset(news.offset_us);
      this.fault.value = undefined;
      this.hasNewOffset.value = true;
    } else {
      this.fault.value = news.outcome;
    }
  }

  stop(): void {
    this.attempt?.stop.abort();
    this.attempt = undefined;
    this.isUnderWay.value = false;
  }

  private takeTurn({ id, turns }: Tuning): void {
    const { room } = this;
    this.stop();
    const own = turns.filter((turn) => turn.member === room.memberId.peek());
    if (own.length === 0) return;
    const attempt: Attempt = { id, stop: new AbortController(), playing: "unplayed" };
    this.attempt = attempt;
    this.isUnderWay.value = true;
    const lengthMs = (turns[turns.length - 1].falling_us - turns[0].rising_us) / 1000;
    const timer = setTimeout(() => this.stop(), lengthMs + RESULT_TIMEOUT_MS);
    attempt.stop.signal.addEventListener("abort", () => clearTimeout(timer));
    // An error of the clock would stay in the offset.
    if (room.link.peek().state !== "synced") return;
    // With no offset, so that the result does not depend on the one before.
    void playTurns(room, own, 0, attempt.stop.signal).then(
      (playing) => (attempt.playing = playing),
    );
  }
}
