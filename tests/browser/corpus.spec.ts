import { corpusNames, corpusPackage } from "./support/corpus";
import { expect, test } from "./support/fixtures";
import { openHarness } from "./support/harness";
import { HAS_CORPUS } from "./support/places";
import { expectSamePositions } from "./support/positions";

test.skip(!HAS_CORPUS, "no corpus");

test("every chart of the corpus is placed as the C++ places it", async ({ chartd, devices }) => {
  const page = await devices.phone();
  await openHarness(page);
  let notes = 0;
  for (const name of corpusNames()) {
    notes += (await expectSamePositions(page, chartd, name, corpusPackage(name))).notes;
  }
  expect(notes).toBeGreaterThan(10_000);
});
