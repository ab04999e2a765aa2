import { expect, test } from "vitest";
import type { Control } from "../src/room/messages";
import { applyControl } from "../src/room/playback_rules";
import { type Loop, OPENING_SEGMENT, positionIn, type Segment } from "../src/time/timeline";
import { advanceRetest, beginRetest, type RetestStep } from "../src/ui/desk/playtest/retest_plan";

const LEAD_US = 150_000;
const STEP_US = 50_000;
const MUSIC_SECONDS = 100;
const at = (start: number, end = start): Loop => ({ start, end });

/** Runs a retest in a room that follows the real rules. `meddling` is by the second it comes at. */
function retest(passages: Loop[], from: Partial<Segment>, meddling: Record<number, Control> = {}) {
  const segments: Segment[] = [{ ...OPENING_SEGMENT, stop_at: MUSIC_SECONDS, ...from }];
  const last = (): Segment => segments[segments.length - 1];
  const timeline = { epoch: "e", sequence: 0, segments };
  let nowUs = 0;
  const send = (command: Control): number =>
    segments.push(applyControl(last(), Math.max(nowUs + LEAD_US, last().at_us + 1), command));
  const begun = beginRetest(passages, 1, timeline, false);
  let step: RetestStep = { next: begun.retest, commands: begun.commands };
  for (; nowUs < 200e6; nowUs += STEP_US) {
    step.commands.forEach(send);
    if (typeof step.next === "string") break;
    if (nowUs / 1e6 in meddling) send(meddling[nowUs / 1e6]);
    step = advanceRetest(step.next, timeline, nowUs);
  }
  const played = segments.flatMap((segment, i) => {
    if (segment.action !== "play") return [];
    const end = positionIn(segment, segments[i + 1]?.at_us ?? nowUs);
    return [
      { runUpFrom: segment.position, judgedFrom: segment.run_up_until, end: Math.round(end) },
    ];
  });
  return { outcome: step.next, played, last: last() };
}

test.each<Partial<Segment>>([
  {},
  { paused: false, position: 50, rate: 0.25, loop: at(48, 52) },
  { paused: false, position: MUSIC_SECONDS },
  { position: 8, run_up_until: 9.75 },
])("each passage is played at full speed after a run-up, in a room at %j", (from) => {
  const { outcome, played, last } = retest([at(10, 12), at(60)], from);
  expect(played).toEqual([
    { runUpFrom: 6.75, judgedFrom: 9.75, end: 13 },
    { runUpFrom: 56.75, judgedFrom: 59.75, end: 61 },
  ]);
  expect(outcome).toBe("done");
  expect(last).toMatchObject({ paused: true, rate: 1, loop: null });
});

test("passages that are close are played as one, also at the ends of the music", () => {
  const { outcome, played } = retest([at(0), at(3), at(99.9)], {});
  expect(played).toEqual([
    { runUpFrom: -3, judgedFrom: 0, end: 4 },
    { runUpFrom: 96.65, judgedFrom: 99.65, end: 100 },
  ]);
  expect(outcome).toBe("done");
});

test("a pause holds a retest up, and a jump or a loop ends it", () => {
  const passages = [at(10, 12), at(60)];
  const paused = retest(passages, {}, { 4: { action: "pause" }, 30: { action: "play" } });
  expect(paused.played.map(({ end }) => end)).toEqual([11, 13, 61]);

  const jumped = retest(passages, {}, { 4: { action: "seek", position: 80 } });
  expect(jumped.outcome).toBe("left");
  expect(jumped.last).toMatchObject({ position: 80, paused: false });
  expect(retest(passages, {}, { 4: { action: "loop", start: 1, end: 2 } }).outcome).toBe("left");
});
