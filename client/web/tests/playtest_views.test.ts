import { expect, test } from "vitest";
import { localMedians } from "../src/ui/desk/playtest/local_medians";
import { nameAmong } from "../src/ui/desk/playtest/people";

test("the median's line shows a late section, and skips what was hardly played", () => {
  const sections = [
    { position: 1, errors: [-3, 0, 2, 150, 1] },
    { position: 3, errors: [50, 40, 60, 52, 48, -100] },
    { position: 5, errors: [90] },
    { position: 7, errors: [0, 0, 0, 0, 0] },
  ];
  const position = sections.flatMap(({ position, errors }) => errors.map(() => position));
  const error_ms = sections.flatMap(({ errors }) => errors);
  expect(localMedians({ total: position.length, position, error_ms, player: [] }, 2)).toEqual([
    [
      { position: 1, errorMs: 1 },
      { position: 3, errorMs: 50 },
    ],
    [{ position: 7, errorMs: 0 }],
  ]);
});

test("people with one name are told apart", () => {
  const people = [
    { player: "Li", device: "a1b2c3" },
    { player: "Li", device: "d4e5f6" },
    { player: "Li", device: null },
    { player: "Bo", device: "778899" },
  ];
  const names = people.map((person) => nameAmong(person, people));
  expect(names).toEqual(["Li #a1b2", "Li #d4e5", "Li", "Bo"]);
});
