import { expect, test } from "vitest";
import type { Control } from "../src/room/messages";
import { applyControl } from "../src/room/playback_rules";
import { type Loop, OPENING_SEGMENT, positionIn, type Segment } from "../src/time/timeline";
import { commandsToLoop, commandsToPlay } from "../src/ui/desk/visits";

const LOOP: Loop = { start: 10, end: 20 };
const LOOPING: Segment = { ...OPENING_SEGMENT, paused: false, position: 12, loop: LOOP };

const after = (commands: Control[]): Segment =>
  commands.reduce((segment, command) => applyControl(segment, 0, command), LOOPING);

test.each([5, 15, 20, 21, 30])(
  "a click on a place at %i s reaches it while a loop runs",
  (place) => {
    expect(positionIn(after(commandsToPlay(place, LOOP)), 2e6)).toBe(place);
  },
);

test("a click on a place in the loop keeps the loop", () => {
  expect(after(commandsToPlay(15, LOOP)).loop).toEqual(LOOP);
});

test("a new loop past the old one takes its place", () => {
  expect(after(commandsToLoop({ start: 21, end: 22 }, 23))).toMatchObject({
    position: 19,
    loop: { start: 19, end: 23 },
  });
});
