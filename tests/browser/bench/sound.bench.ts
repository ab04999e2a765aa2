import { clickPackage, clicksIn, lagsMs } from "../engines/clicks";
import { test } from "../engines/sound_room";
import { expect } from "../support/fixtures";
import { percentile } from "./statistics";

const RUNS = 10;
const MOST_APART_MS = 2;
const CLICK_INTERVAL = 0.125;
/** Each command, and the seconds until the next. */
const SCRIPT = [
  { name: "from the start", command: { action: "start" }, seconds: 10, clicks: 50 },
  { command: { action: "pause" }, seconds: 1 },
  { name: "after a pause", command: { action: "play" }, seconds: 5, clicks: 35 },
  { name: "at 0.5×", command: { action: "rate", rate: 0.5 }, seconds: 6, clicks: 20 },
];

for (let run = 1; run <= RUNS; run++) {
  test(`two browsers sound together, run ${run}`, async ({ chartd, soundRoom }) => {
    await chartd.upload(clickPackage(30, CLICK_INTERVAL));
    await soundRoom.phone("Left");
    await soundRoom.phone("Right");

    const recording = soundRoom.record(SCRIPT.reduce((sum, step) => sum + step.seconds, 0));
    for (const { command, seconds } of SCRIPT) {
      await chartd.control(command);
      await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    }
    const [left, right] = (await recording).slice(0, 2).map(clicksIn);

    const figures: string[] = [];
    let from = 0;
    for (const { name, seconds, clicks } of SCRIPT) {
      const inStep = (click: number) => click >= from && click < from + seconds;
      // Both ways, so that a click which one of them has dropped counts too.
      const lags = [lagsMs(left.filter(inStep), right), lagsMs(right.filter(inStep), left)].flat();
      from += seconds;
      if (name === undefined) continue;
      const apartMs = percentile(lags.map(Math.abs), 90);
      figures.push(`${apartMs.toFixed(2)} ms ${name}`);
      expect.soft(lags.length / 2, `clicks ${name}`).toBeGreaterThanOrEqual(clicks);
      expect.soft(apartMs, name).toBeLessThanOrEqual(MOST_APART_MS);
    }
    console.log(`Apart at the 90th percentile: ${figures.join(", ")}`);
  });
}
