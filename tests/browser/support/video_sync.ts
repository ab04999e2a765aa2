import type { Chartd } from "./chartd";
import { expect } from "./fixtures";
import { FRAMES_A_SECOND, type Reading, turnsIn, VIDEO_START, worstMsOf } from "./videos";

const MOST_ERROR_MS = 50;
const LOOP_SECONDS = 1.2;
/** A seek that nobody foresaw takes a video this long. */
const SEEK_MS = 500;

/** Gives the frames of a page that shows countingPackage() in the room, for so many ms. */
type Watch = (ms: number) => Promise<Reading[]>;

export async function expectExactWhilePaused(chartd: Chartd, watch: Watch): Promise<void> {
  // These lie inside frames, since WebM rounds their times to ms.
  for (const seconds of [0, 7.31, 2.508, 2.525, 19.99]) {
    await chartd.control({ action: "seek", position: VIDEO_START + seconds });
    const shown = async () => (await watch(0))[0].frame;
    await expect.poll(shown, { intervals: [30] }).toBe(Math.floor(seconds * FRAMES_A_SECOND));
  }
}

/**
 * Every frame must be in step: through the video's start, after a seek, and round a loop. A busy
 * machine stalls the decoder, so a stretch may be played again. Gives the worst error of each.
 */
export async function expectInStep(
  chartd: Chartd,
  watch: Watch,
  rate: number,
  mostMs = MOST_ERROR_MS,
) {
  const rows: Record<string, { frames: number; worstMs: number; tries: number }> = {};
  const stretch = async (name: string, play: () => Promise<Reading[]>): Promise<void> => {
    let tries = 0;
    await expect(async () => {
      tries++;
      const readings = await play();
      const worstMs = Math.round(worstMsOf(readings));
      rows[`${name} at ${rate}×`] = { frames: readings.length, worstMs, tries };
      expect(readings.length).toBeGreaterThan(5);
      expect(readings.at(-1)?.time, "the chart moves").not.toBe(readings[0].time);
      expect(worstMs, `${name} at ${rate}×`).toBeLessThanOrEqual(mostMs);
    }).toPass({ timeout: 60_000, intervals: [0] });
  };
  const seek = async (position: number): Promise<void> => {
    await chartd.control({ action: "seek", position });
    const distance = async () => Math.abs((await watch(0))[0].time - position);
    await expect.poll(distance, { intervals: [10], timeout: 5000 }).toBeLessThan(0.8);
  };
  await chartd.control({ action: "rate", rate });
  await chartd.control({ action: "play" });

  await stretch("from its start", async () => {
    await seek(VIDEO_START - 0.7 * rate);
    const readings = await watch(1800);
    return readings.filter(({ time }) => time > 1.004);
  });
  await stretch("after a seek", async () => {
    await seek(14.9);
    await watch(SEEK_MS);
    const readings = await watch(1000);
    await seek(3);
    return readings;
  });
  await chartd.control({ action: "loop", start: 6.9, end: 6.9 + LOOP_SECONDS * rate });
  await seek(6.9);
  await watch(SEEK_MS);
  await stretch("round a loop", async () => {
    const readings = await watch(2100 * LOOP_SECONDS);
    expect(turnsIn(readings)).toBeGreaterThanOrEqual(2);
    return readings;
  });
  await chartd.control({ action: "loop", start: null, end: null });
  return rows;
}
