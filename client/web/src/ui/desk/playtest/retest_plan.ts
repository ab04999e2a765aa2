// How a retest takes a room through some passages. It holds no timer and no socket.

import type { Control } from "../../../room/messages";
import { COUNT_IN_SECONDS } from "../../../room/playback_rules";
import { type Loop, musicEnd, positionIn, type Timeline } from "../../../time/timeline";

/** Real seconds around a passage, so that its first and last notes can be hit early and late. */
const MARGIN_BEFORE_SECONDS = 0.25;
const MARGIN_AFTER_SECONDS = 0.75;
/** What someone does who wants the room elsewhere. A pause only holds a retest up. */
const LEAVING_ACTIONS = ["seek", "loop", "chart"];
/** The jump itself is gone from the timeline if the desk hears of it late. */
const ARRIVING_ACTIONS = ["seek", "play", "start"];

export interface Retest {
  /** Of the server's clock. */
  epoch: string;
  rate: number;
  /** What is played without a stop, in seconds of the music. */
  stretches: Loop[];
  /** The stretch that the room is in, or on its way to. */
  index: number;
  /** Segments up to this instant are from before the jump to the stretch. */
  sentAfterUs: number;
  /** The instant of that jump, once the room has made it. */
  arrivedUs?: number;
}

export interface RetestStep {
  /** How it goes on, or why it is over. */
  next: Retest | "done" | "left";
  commands: Control[];
}

/** Passages are played as one if the run-up of the later would reach back into the earlier. */
export function stretchesOf(passages: readonly Loop[], rate: number): Loop[] {
  const stretches: Loop[] = [];
  for (const passage of passages) {
    const start = Math.max(passage.start - MARGIN_BEFORE_SECONDS * rate, 0);
    const end = passage.end + MARGIN_AFTER_SECONDS * rate;
    const last = stretches.at(-1);
    if (last && start - COUNT_IN_SECONDS * rate <= last.end) last.end = Math.max(last.end, end);
    else stretches.push({ start, end });
  }
  return stretches;
}

const lastInstant = ({ segments }: Timeline): number => segments[segments.length - 1].at_us;

/** With `waitsForPlayers`, the first count-in begins once they all have the revision. */
export function beginRetest(
  passages: readonly Loop[],
  rate: number,
  timeline: Timeline,
  waitsForPlayers: boolean,
): { retest: Retest; commands: Control[] } {
  const stretches = stretchesOf(passages, rate);
  return {
    retest: {
      epoch: timeline.epoch,
      rate,
      stretches,
      index: 0,
      sentAfterUs: lastInstant(timeline),
    },
    commands: [
      { action: "pause" },
      { action: "loop", start: null, end: null },
      { action: "rate", rate },
      { action: "seek", position: stretches[0].start },
      { action: waitsForPlayers ? "ready_check" : "play", run_up: COUNT_IN_SECONDS * rate },
    ],
  };
}

/** What is due at `nowUs`. If nothing is, `next` is the same retest. */
export function advanceRetest(retest: Retest, timeline: Timeline, nowUs: number): RetestStep {
  if (timeline.epoch !== retest.epoch) return { next: "left", commands: [] };
  const { segments } = timeline;
  const { start, end } = retest.stretches[retest.index];
  const { arrivedUs, sentAfterUs } = retest;
  if (arrivedUs === undefined) {
    const arrival = segments.find(
      (segment) =>
        segment.at_us > sentAfterUs &&
        ARRIVING_ACTIONS.includes(segment.action) &&
        (segment.run_up_until ?? segment.position) === Math.min(start, musicEnd(segment)),
    );
    return { next: arrival ? { ...retest, arrivedUs: arrival.at_us } : retest, commands: [] };
  }
  if (segments.some(({ at_us, action }) => at_us > arrivedUs && LEAVING_ACTIONS.includes(action))) {
    return { next: "left", commands: [] };
  }
  const last = segments[segments.length - 1];
  if (positionIn(last, nowUs) < Math.min(end, musicEnd(last)))
    return { next: retest, commands: [] };

  const index = retest.index + 1;
  const following = retest.stretches.at(index);
  if (!following) return { next: "done", commands: [{ action: "pause" }] };
  return {
    next: { ...retest, index, sentAfterUs: last.at_us, arrivedUs: undefined },
    commands: [
      { action: "pause" },
      { action: "seek", position: following.start },
      { action: "play", run_up: COUNT_IN_SECONDS * last.rate },
    ],
  };
}
