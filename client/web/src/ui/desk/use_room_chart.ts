import { useRef } from "preact/hooks";
import { type ChartEntry, getChart } from "../../api/charts";
import { room } from "../session";
import { type Fetched, useFetched, useRefresh } from "../use_fetched";

const RETRY_MS = 1500;

/**
 * The chart that the room's timeline names, long before its music has loaded. Null if there is
 * none. A revision stands in until the next one is fetched, but never a chart of another song.
 */
export function useRoomChart(): Fetched<ChartEntry | null> {
  const { epoch, segments } = room.timeline.value;
  const id = segments.at(-1)?.chart ?? null;
  const song = useRef({ firstId: id, latestId: id });
  if (id !== song.current.latestId) {
    const isRevision = segments.find(({ chart }) => chart === id)?.action === "reload";
    song.current = { firstId: isRevision ? song.current.firstId : id, latestId: id };
  }
  const fetchEntry = async (): Promise<ChartEntry | null> => (id ? getChart(id) : null);
  const fetched = useFetched(song.current.firstId ?? "", fetchEntry, [id]);
  // A chart's entry does not change, so only a failure is fetched again.
  useRefresh({ failure: fetched.failure, retry: fetched.retry }, RETRY_MS);
  if (id) return { ...fetched, value: fetched.value ?? undefined };
  const hasHeardFromRoom = epoch !== "";
  return { value: hasHeardFromRoom ? null : undefined, retry: fetched.retry };
}
