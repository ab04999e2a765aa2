// Finds the replays of a passage, in whichever revision of the series they were played.

import { chartPath } from "../api/charts";
import { address, getBytes, getJson, isTemporary } from "../api/http";
import type { Reply } from "../api/schema";
import { Scene } from "../scene/scene";
import { readTable } from "../table/read_table";
import { Beats } from "../time/beats";
import { type Judgement, type Performance, performanceOf } from "./performance";

/** Seconds of the music to each side of a passage that its replays also cover. */
export const SURROUNDING_SECONDS = 3;
/** Besides the one that is shown. Each may cost a download of its table. */
const MOST_OTHER_REVISIONS = 12;
/** Seconds by which a passage's ends may have been rounded. */
const PASSAGE_SLACK = 0.01;

type ReplayPage = Reply<"/api/v1/charts/{id}/replays">;

/** Seconds of the music, in the revision that is shown. */
export interface Passage {
  start: number;
  end: number;
}

/** One run's way through a passage. */
export interface Attempt extends Performance {
  key: string;
  /** The same for all runs of a device, whatever its player was called. */
  person: string;
  player: string;
  /** The revision that was played: its id, number and offset. */
  chart: string;
  revision: number;
  offsetSeconds: number;
  recordedAt: string;
  /** Those of the passage's own notes. There is at least one. */
  inPassage: Judgement[];
  /** Between the played revision's chart time and the shown one's music, beat for beat. */
  timeAt(position: number): number;
  positionOf(time: number): number;
}

export async function getBeats(chart: string): Promise<Beats> {
  const path = `${chartPath(chart)}/beats`;
  return new Beats((await getJson<Reply<"/api/v1/charts/{id}/beats">>(path)).stretches);
}

/** Keeps the revisions that it has read, so that the next passage costs only its replays. */
export class AttemptFinder {
  private readonly beats = new Map<string, Beats>();
  private readonly scenes = new Map<string, Scene>();

  /** The newest first. A revision that can no longer be read is left out. */
  async find(shown: string, passage: Passage): Promise<Attempt[]> {
    const ownPage = await this.pageOf(shown, passage);
    const others = ownPage.revisions
      .filter(({ id }) => id !== shown)
      .slice(0, MOST_OTHER_REVISIONS);
    const played = ownPage.revisions.filter((one) => one.id === shown || others.includes(one));
    const shownBeats = await this.beatsOf(shown);
    const attemptsOn = async (chart: string, revision: number): Promise<Attempt[]> => {
      const beats = await this.beatsOf(chart);
      const there = (position: number): number => beats.positionOf(shownBeats.beatAt(position));
      const [start, end] = [there(passage.start), there(passage.end)];
      const { replays } = chart === shown ? ownPage : await this.pageOf(chart, { start, end });
      if (replays.length === 0) return [];
      const scene = await this.sceneOf(chart);
      const { offsetSeconds } = scene.table;
      const isInPassage = ({ note }: Judgement): boolean =>
        note.endTime + offsetSeconds >= start - PASSAGE_SLACK &&
        note.time + offsetSeconds <= end + PASSAGE_SLACK;
      return replays.map(({ run, player, device, recorded_at: recordedAt, pieces }) => {
        const performance = performanceOf(pieces, scene);
        return {
          ...performance,
          key: `${chart} ${run}`,
          person: device ?? player,
          player,
          chart,
          revision,
          offsetSeconds,
          recordedAt,
          inPassage: performance.judgements.filter(isInPassage),
          timeAt: (position) => there(position) - offsetSeconds,
          positionOf: (time) => shownBeats.positionOf(beats.beatAt(time + offsetSeconds)),
        };
      });
    };
    const found = played.map(({ id, revision }) =>
      attemptsOn(id, revision).catch((failure: unknown) => {
        if (id === shown || isTemporary(failure)) throw failure;
        return [];
      }),
    );
    return (await Promise.all(found))
      .flat()
      .filter(({ inPassage }) => inPassage.length > 0)
      .sort((a, b) => b.recordedAt.localeCompare(a.recordedAt));
  }

  private pageOf(chart: string, { start, end }: Passage): Promise<ReplayPage> {
    const around = { start: start - SURROUNDING_SECONDS, end: end + SURROUNDING_SECONDS };
    return getJson(`${chartPath(chart)}/replays`, around);
  }

  private async beatsOf(chart: string): Promise<Beats> {
    const beats = this.beats.get(chart) ?? (await getBeats(chart));
    this.beats.set(chart, beats);
    return beats;
  }

  private async sceneOf(chart: string): Promise<Scene> {
    const read = async (): Promise<Scene> =>
      new Scene(readTable(new Uint8Array(await getBytes(address(`/app/tables/${chart}`)))));
    const scene = this.scenes.get(chart) ?? (await read());
    this.scenes.set(chart, scene);
    return scene;
  }
}

export const missesIn = ({ inPassage }: Attempt): number =>
  inPassage.filter(({ grade }) => grade === "miss" || grade === "bad").length;

/** Of one person's attempts, the newest first: one at full speed that has a miss to explain. */
export function mostTelling(attempts: readonly Attempt[]): Attempt {
  const worth = (attempt: Attempt): number =>
    2 * Number(attempt.inPassage[0].rate === 1) + Number(missesIn(attempt) > 0);
  return attempts.reduce((best, attempt) => (worth(attempt) > worth(best) ? attempt : best));
}
