import type { TuningResult, Turn } from "../../room/messages";
import { ArrivalFinder, type Doubt, SEARCH_SECONDS } from "./arrival";
import { DIRECTIONS } from "./sweep";

/** `unsteady`: the same speaker was heard with two different delays. */
export type Unmeasured = Doubt | "unsteady";

/** What the microphone heard, at SAMPLE_RATE. */
export interface Recording {
  samples: Float32Array;
  /** On the server's clock. It may be off by a few tenths of a second, which cancels out. */
  startUs: number;
}

/** Seconds by which a turn's two sweeps may differ in their delay. */
const SWEEPS_AGREE = 0.0005;
/** The same for two turns of the host. Its microphone's clock may drift besides. */
const HOST_TURNS_AGREE = 0.0008;
const FASTEST_DRIFT = 150e-6;

/**
 * Each phone's delay against the host's speaker. The microphone's own delay is in both, and
 * cancels. Without a clear and steady sound from the host there is no result, only the reason.
 */
export function measureTurns(
  { samples, startUs }: Recording,
  turns: readonly Turn[],
): TuningResult[] | Unmeasured {
  const finders = DIRECTIONS.map((direction) => new ArrivalFinder(direction));
  const delayOf = (turn: Turn, expected: number): number | Unmeasured => {
    const [rising, falling] = DIRECTIONS.map((direction, i) => {
      const due = (turn[`${direction}_us`] - startUs) / 1e6;
      const arrival = finders[i].find(samples, due + expected);
      return typeof arrival === "number" ? arrival - due : arrival;
    });
    if (typeof rising === "string") return rising;
    if (typeof falling === "string") return falling === "unheard" ? "unsteady" : falling;
    return Math.abs(rising - falling) <= SWEEPS_AGREE ? (rising + falling) / 2 : "unsteady";
  };

  const results: TuningResult[] = [];
  let last: { atUs: number; delay: number } | undefined;
  for (const [index, hostTurn] of turns.entries()) {
    if (hostTurn.member !== null) continue;
    const delay = delayOf(hostTurn, last?.delay ?? 0);
    if (typeof delay === "string") return delay;
    if (last) {
      const span = (hostTurn.rising_us - last.atUs) / 1e6;
      const change = delay - last.delay;
      if (Math.abs(change) > HOST_TURNS_AGREE + FASTEST_DRIFT * span) return "unsteady";
      for (const turn of turns.slice(0, index)) {
        const since = (turn.rising_us - last.atUs) / 1e6;
        if (turn.member === null || since < 0) continue;
        const reference = last.delay + (change * since) / span;
        results.push(resultOf(turn.member, delayOf(turn, reference), reference));
      }
    }
    last = { atUs: hostTurn.rising_us, delay };
  }
  return results;
}

function resultOf(member: string, delay: number | Unmeasured, reference: number): TuningResult {
  if (typeof delay === "string") return { member, outcome: delay };
  const offset = delay - reference;
  if (Math.abs(offset) > SEARCH_SECONDS) return { member, outcome: "unheard" };
  return { member, outcome: "tuned", offset_us: Math.round(offset * 1e6) };
}
