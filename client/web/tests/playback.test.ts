// The same cases hold a room of the server: tests/server/playback_vectors_test.cpp.

import { expect, test } from "vitest";
import vectors from "../../../tests/vectors/playback.json";
import type { Control } from "../src/room/messages";
import { SOLO_LEAD_US, SoloPlayback } from "../src/room/solo_playback";

test.each(vectors.cases)("$name", ({ music_seconds: musicSeconds, steps }) => {
  let nowUs = 0;
  const playback = new SoloPlayback({ chart: "a", stop_at: musicSeconds }, () => nowUs / 1000);
  for (const step of steps) {
    const label = JSON.stringify(step);
    const atUs = Math.round(step.at * 1e6);
    nowUs = atUs - SOLO_LEAD_US;
    const before = playback.timeline.value;
    if ("revision" in step && step.revision) {
      playback.reload(step.revision.chart, step.revision.music_seconds);
    } else {
      playback.control(step.control as Control);
    }
    if (step.segment === "refused") {
      expect(playback.timeline.value, label).toBe(before);
    } else {
      expect(playback.timeline.value.segments.at(-1), label).toMatchObject({
        at_us: atUs,
        ...(step.segment as object),
      });
    }
  }
});

test("a number that JSON cannot say is refused too", () => {
  const playback = new SoloPlayback({}, () => 0);
  for (const number of [NaN, Infinity]) {
    playback.control({ action: "seek", position: number });
    playback.control({ action: "rate", rate: number });
    playback.control({ action: "play", run_up: number });
    playback.control({ action: "loop", start: 0, end: number });
  }
  expect(playback.timeline.value.sequence).toBe(0);
});
