import { expect, test } from "vitest";
import { textBetween } from "../src/scene/line_text";
import { NoteIndex } from "../src/scene/note_index";
import { Scene } from "../src/scene/scene";
import { PiecewiseCubic, Track } from "../src/table/curves";
import { readTable } from "../src/table/read_table";
import type { Lane, Note } from "../src/table/table";
import { type NoteSketch, tableOf } from "./tables";

const REACH = 500;

function visited(lane: Lane, time: number, index = new NoteIndex(lane)): Note[] {
  const notes: Note[] = [];
  index.visit({ time, floor: lane.floor.at(time), reach: REACH, linger: 0 }, (n) => notes.push(n));
  return notes;
}

test.each([
  ["", "判定线🎵", 0.5, "判定"],
  ["hello", "he", 0.34, "hell"],
  ["0%P%", "10%P%", 0.44, "4"],
  ["%P%0.5", "%P%1", 0.5, "0.750"],
  ["cat", "dog", 0.99, "cat"],
  ["cat", "dog", 1, "dog"],
])("text from %j to %j, at %d, is %j", (start, end, progress, shown) => {
  expect(textBetween(start, end, progress)).toBe(shown);
});

test("x and y are stretched apart before a line turns", () => {
  const table = tableOf([{ kind: "tap", time: 1, x: 100 }], {
    x: [new Track(200)],
    angle: [new Track(90)],
  });
  const [line] = table.lines;
  const scene = new Scene(table);
  scene.stretch(2, 0.5);
  const place = scene.placeNote(scene.moment(line, line.lane as Lane, 0.9), table.notes[0]);
  expect(scene.pose(0, 0.9).pointAt(place.along, place.head)).toEqual({
    x: expect.closeTo(460),
    y: expect.closeTo(-200),
  });
  expect(place.width).toBe(356);
});

test("the index finds each note in reach, on a floor that swings back and forth", () => {
  const starts = [0, 10, 14, 20, 25];
  const floor = new PiecewiseCubic(
    starts,
    [
      [0, 8],
      [80, -15],
      [20, 0],
      [20, 40],
      [220, -9],
    ].flatMap((c) => [...c, 0, 0]),
  );
  const sketches = Array.from({ length: 600 }, (_, i): NoteSketch => {
    const time = (i * 7.31) % 45;
    const style = {
      speed: [1, 0.1, -2, 0][Math.floor(time / 6) % 4],
      yOffset: i % 9 === 0 ? -900 : 0,
    };
    return i % 5 === 0
      ? { kind: "hold", time, endTime: time + 3, ...style }
      : { kind: "tap", time, ...style };
  });
  const table = tableOf(sketches, {}, floor);
  const [line] = table.lines;
  const lane = line.lane as Lane;
  const scene = new Scene(table);
  let inReach = 0;
  for (let time = 0; time < 45; time += 0.37) {
    const found = new Set(visited(lane, time));
    const wanted = table.notes.filter((note) => {
      const { head, tail } = scene.placeNote(scene.moment(line, lane, time), note);
      return time <= note.endTime && Math.min(head, tail) < REACH && Math.max(head, tail) > -REACH;
    });
    inReach += wanted.length;
    expect(wanted.filter((note) => !found.has(note))).toEqual([]);
  }
  expect(inReach).toBeGreaterThan(1000);
});

test("the index looks at as few notes in a long chart as in a short one", () => {
  for (const length of [100, 20_000]) {
    const table = tableOf(Array.from({ length }, (_, i) => ({ kind: "tap", time: i / 10 })));
    expect(visited(table.lines[0].lane as Lane, length / 20).length).toBeLessThanOrEqual(12);
  }
});

test("bytes that are no table are refused", () => {
  const header = [19, ...new TextEncoder().encode("chartd player table")];
  expect(() => readTable(new Uint8Array([...header, 99]))).toThrow("another version");
  expect(() => readTable(new Uint8Array([...header, 2, 200]))).toThrow("cut short");
});

test("mirroring swaps left and right for a note on a turned line with a turned father", () => {
  const turned = (x: number, angle: number) => ({ x: [new Track(x)], angle: [new Track(angle)] });
  const table = tableOf([{ kind: "tap", time: 1, x: 120 }], { ...turned(50, 20), father: 1 });
  table.lines.push({ ...table.lines[0], ...turned(200, 30), index: 1, father: undefined });
  table.lines[0].rotatesWithFather = true;
  const scene = new Scene(table);
  const [line] = table.lines;
  const drawn = () => {
    const place = scene.placeNote(scene.moment(line, line.lane as Lane, 0.8), table.notes[0]);
    return { ...scene.pose(0, 0.8).pointAt(place.along, place.head), width: place.width };
  };
  const plain = drawn();
  scene.setMirrored(true);
  scene.noteSize = 1.5;
  expect(plain.x).toBeGreaterThan(300);
  expect(drawn()).toEqual({
    x: expect.closeTo(-plain.x),
    y: expect.closeTo(plain.y),
    width: 1.5 * plain.width,
  });
});
