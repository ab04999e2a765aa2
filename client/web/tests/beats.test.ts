import { expect, test } from "vitest";
import { Beats, formatBeat, parseBeat } from "../src/time/beats";
import { linkToPlace, placeInLink } from "../src/ui/place_link";

const beats = new Beats([
  { beat: 0, position: 0.1, seconds_per_beat: 0.5 },
  { beat: 4, position: 2.1, seconds_per_beat: 0.3 },
]);

test("beats and positions convert across a change of tempo, and before the first beat", () => {
  for (const [beat, position] of [
    [-0.2, 0],
    [3, 1.6],
    [6, 2.7],
  ]) {
    expect(beats.positionOf(beat)).toBeCloseTo(position, 9);
    expect(beats.beatAt(position)).toBeCloseTo(beat, 9);
  }
});

test("a step goes to the next beat, also from a hair beside one", () => {
  const stepped = (from: number, by: number) =>
    beats.beatAt(beats.step(beats.positionOf(from), by));
  for (const from of [4 - 1e-6, 4, 4 + 1e-6]) {
    expect(stepped(from, 1)).toBeCloseTo(5);
    expect(stepped(from, -1)).toBeCloseTo(3);
  }
  expect(stepped(4.3, 1)).toBeCloseTo(5);
  expect(stepped(4.3, -1)).toBeCloseTo(4);
  expect(stepped(4.3, -0.25)).toBeCloseTo(4.25);
});

test("a beat is written and read as in RPE", () => {
  expect([12, 12.25, 2 / 3, 3 - 1e-6, -0.25, 1.013].map(formatBeat)).toEqual([
    ...["12:0/1", "12:1/4", "0:2/3", "3:0/1", "-0.25", "1.01"],
  ]);
  for (const typed of ["12.25", " 12:1/4 ", "12：1/4", "12 1/4", "12+1/4", "１２。２５"]) {
    expect(parseBeat(typed), typed).toBe(12.25);
  }
  for (const typed of ["", "twelve", "12:1/0", "12:1"]) expect(parseBeat(typed)).toBeUndefined();
});

test("a link names all of a place, and a broken one what it can", () => {
  const notes = [{ line: 3, note: 10 }, { line: 4 }];
  const place = { chart: "ab", position: 12.5, end: 14, line: 0, notes, replays: true };
  const link = linkToPlace(place);
  expect(link).toBe("#/desk/ab?t=12.5&end=14&line=0&notes=3.10,4&replays=1");
  expect(placeInLink("ab", link.split("?")[1])).toEqual(place);
  expect(placeInLink("ab", "t=soon&end=Infinity&notes=x,1.2.3&beat=8:1/2")).toEqual({
    chart: "ab",
    position: 0,
    beat: 8.5,
    notes: [],
    replays: false,
  });
});
