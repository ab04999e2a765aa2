import { expect, test } from "vitest";
import { shorten } from "../src/render/shorten";
import { pixelLimit } from "../src/render/texture_budget";

test("textures that fit in the budget keep their size", () => {
  expect(pixelLimit([10, 50, 40], 100)).toBe(Infinity);
  expect(pixelLimit([], 100)).toBe(Infinity);
});

test("the largest textures share what the small ones leave of the budget", () => {
  expect(pixelLimit([900, 10, 60, 10], 100)).toBe(40);
  expect(pixelLimit(Array(50).fill(30), 100)).toBe(2);
});

test("a long text loses its end, and never half a character", () => {
  const fitsIn = (most: number) => (text: string) => Array.from(text).length <= most;
  expect(shorten("Night Rain", fitsIn(10))).toBe("Night Rain");
  expect(shorten("Night Rain", fitsIn(7))).toBe("Night…");
  expect(shorten("🎵🎵🎵🎵", fitsIn(3))).toBe("🎵🎵…");
  expect(shorten("Night", fitsIn(0))).toBe("…");
});
