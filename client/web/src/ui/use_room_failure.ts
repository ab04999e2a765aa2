import { getJson } from "../api/http";
import { room } from "./session";
import { useFetched, useRefresh } from "./use_fetched";

const REFRESH_MS = 3000;

/** Why the room is out of reach, if it is. A WebSocket hides that, so this asks over HTTP. */
export function useRoomFailure(): unknown {
  const isOffline = room.link.value.state === "offline";
  const ask = (): Promise<unknown> => (isOffline ? getJson(room.path) : Promise.resolve());
  const fetched = useFetched(`${isOffline}`, ask);
  useRefresh(fetched, REFRESH_MS);
  return fetched.failure;
}
