import type { ChartEntry } from "../../../api/charts";
import { feedbackVersion } from "../../../api/feedback";
import { getPlaytest, type Playtest, type PlaytestFilter } from "../../../api/playtest";
import { settings } from "../../../settings";
import { type Fetched, usePolled } from "../../use_fetched";

const REFRESH_MS = 3000;

/**
 * The last answer stays on screen while that for a new revision or filter is on its way. So its
 * places are those of its own `chart`, which for a moment may not be the entry's.
 */
export function usePlaytest(entry: ChartEntry, filter: PlaytestFilter): Fetched<Playtest> {
  return usePolled(entry.series, () => getPlaytest(entry.id, filter), REFRESH_MS, [
    entry.id,
    filter.scope,
    filter.rate,
    filter.device,
    feedbackVersion.value,
    settings.language.value,
  ]);
}

/** By the id of each revision that was played. */
export function playedRuns(playtest: Playtest | undefined): Map<string, number> {
  return new Map(playtest?.revisions.map(({ id, runs }) => [id, runs]));
}
