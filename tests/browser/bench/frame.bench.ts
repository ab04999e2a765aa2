import { gzipSync } from "node:zlib";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { corpusNames, corpusPackage } from "../support/corpus";
import { effect, extraJson } from "../support/effects";
import { expect, test } from "../support/fixtures";
import { openHarness } from "../support/harness";
import { line, note, packageOf } from "../support/packages";
import { BUILD_DIR, HAS_CORPUS } from "../support/places";
import { median } from "./statistics";

test("a frame of any corpus chart takes under a quarter of 16.7 ms in script", async ({
  chartd,
  devices,
}) => {
  test.skip(!HAS_CORPUS, "no corpus");
  const page = await devices.phone();
  await openHarness(page);
  const rows: Record<string, object> = {};
  for (const name of corpusNames()) {
    const id = await chartd.upload(corpusPackage(name));
    const survey = await page.evaluate((chart) => window.harness.timeFrames(chart, 2, 0), id);
    if (survey.length === 0) continue;
    const counts = survey.map(({ sprites }) => sprites);
    const busiest = counts.indexOf(Math.max(...counts));
    const tries: { ms: number; sprites: number }[] = [];
    for (let i = 0; i < 3; i++) {
      // The second before it leaves its hit effects on screen.
      const given = [id, 60, busiest - 1, busiest + 1] as const;
      tries.push((await page.evaluate((values) => window.harness.timeFrames(...values), given))[1]);
    }
    const ms = median(tries.map((second) => second.ms));
    rows[name] = {
      "busiest second": busiest,
      sprites: Math.round(tries[0].sprites),
      ms: +ms.toFixed(3),
    };
    expect.soft(ms, name).toBeLessThan(16.7 / 4);
  }
  console.table(rows);
});

test("the cost follows the notes on screen, not the notes in the chart", async ({
  chartd,
  devices,
}) => {
  const page = await devices.phone();
  await openHarness(page);
  const cost = async (count: number, inASecond: number): Promise<number> => {
    const notes = Array.from({ length: count }, (_, i) =>
      note("drag", i / inASecond, { positionX: ((i * 97) % 1200) - 600 }),
    );
    const id = await chartd.upload(
      packageOf([line({ notes })], { seconds: count / inASecond + 1 }),
    );
    const seconds = await page.evaluate((chart) => window.harness.timeFrames(chart, 60, 1, 16), id);
    const ms = median(seconds.map(({ ms }) => ms));
    console.log(
      `${count} notes, ${inASecond} a second: ${ms.toFixed(3)} ms, ${Math.round(seconds[9].sprites)} sprites`,
    );
    return ms;
  };
  await cost(1001, 25);
  const short = await cost(1000, 25);
  expect(await cost(100_000, 25)).toBeLessThan(1.5 * short);
  expect(await cost(20_000, 500)).toBeGreaterThan(2 * short);
});

test("a frame with no effect costs the same in a chart that has effects", async ({
  chartd,
  devices,
}) => {
  const page = await devices.phone();
  await openHarness(page);
  const notes = Array.from({ length: 1000 }, (_, i) =>
    note("drag", i / 25, { positionX: ((i * 97) % 1200) - 600 }),
  );
  const effects = Array.from({ length: 2000 }, (_, i) =>
    effect(20 + i / 100, 20.1 + i / 100, "noise"),
  );
  const ids: string[] = [];
  for (const files of [{}, extraJson({ effects })])
    ids.push(await chartd.upload(packageOf([line({ notes })], { files })));
  const [plain, staged]: number[][] = [[], []];
  for (let round = 0; round < 6; round++) {
    for (const [i, times] of [plain, staged].entries()) {
      const seconds = await page.evaluate((id) => window.harness.timeFrames(id, 60, 1, 16), ids[i]);
      times.push(...seconds.map(({ ms }) => ms));
    }
  }
  console.log(
    `${median(plain).toFixed(3)} ms, and ${median(staged).toFixed(3)} with 2,000 effects`,
  );
  expect(median(staged) / median(plain)).toBeLessThan(1.15);
});

test("the app is under 400 KB gzipped", () => {
  const folder = join(BUILD_DIR, "app/assets");
  const sizes = readdirSync(folder).map(
    (name) => [name, gzipSync(readFileSync(join(folder, name))).length] as const,
  );
  const total = sizes.reduce((sum, [, bytes]) => sum + bytes, 0);
  console.table({ ...Object.fromEntries(sizes), total });
  expect(total).toBeLessThan(400_000);
});
