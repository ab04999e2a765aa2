import { computed } from "@preact/signals";
import { room } from "./session";
import { useFetched, useRefresh } from "./use_fetched";

const REFRESH_MS = 3000;

const isOffline = computed(() => room.link.value.state === "offline");

/** Why the room is out of reach, if it is. */
export function useRoomFailure(): unknown {
  const mustAsk = isOffline.value;
  const ask = (): Promise<unknown> => (mustAsk ? room.checkReach() : Promise.resolve());
  const fetched = useFetched(`${mustAsk}`, ask);
  useRefresh(fetched, REFRESH_MS);
  return fetched.failure;
}
