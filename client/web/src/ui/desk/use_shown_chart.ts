import { useMemo } from "preact/hooks";
import { type ChartEntry, type ChartPage, getChart } from "../../api/charts";
import { getJson } from "../../api/http";
import { room } from "../session";
import { type Fetched, useFetched } from "../use_fetched";
import { backToRoom, shownPlace, showPlace } from "./own_view";
import { isInRoom } from "./steer";

/** The largest page that the server gives. */
const MOST_REVISIONS = 1000;

/**
 * The revision that the desk's tabs are about: the one in the picture if the host has picked
 * another than the room's, and else the room's. So a look at a place does not hold back a save.
 */
export function useShownChart(roomChart: Fetched<ChartEntry | null>): Fetched<ChartEntry | null> {
  const place = shownPlace.value;
  const pickedId = useMemo(
    () => (place && !isInRoom(place.chart) ? place.chart : undefined),
    [place, room.timeline.value.epoch],
  );
  const getPicked = async (): Promise<ChartEntry | null> => (pickedId ? getChart(pickedId) : null);
  const picked = useFetched("", getPicked, [pickedId, room.libraryVersion.value]);
  // The room's revision stands in until the picked one is there, and once that has been deleted.
  return pickedId && picked.value ? picked : roomChart;
}

/** Shows a revision at this moment, in the picture and the tabs. The room does not move. */
export function showRevision(chart: string, position: number): void {
  if (isInRoom(chart)) backToRoom();
  else showPlace({ chart, position });
}

/** The newest first. */
export function useRevisions({ series }: ChartEntry): Fetched<ChartEntry[]> {
  const getSeries = async (): Promise<ChartEntry[]> =>
    (await getJson<ChartPage>("/api/v1/charts", { series, limit: MOST_REVISIONS })).charts;
  return useFetched(series, getSeries, [room.libraryVersion.value]);
}
