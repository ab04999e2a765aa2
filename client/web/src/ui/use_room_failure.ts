import { getJson } from "../api/http";
import { room } from "./session";
import { useFetched } from "./use_fetched";

/** Why the room is out of reach, if it is. A WebSocket hides that, so this asks over HTTP. */
export function useRoomFailure(): unknown {
  const isOffline = room.link.value.state === "offline";
  const ask = (): Promise<unknown> => (isOffline ? getJson(room.path) : Promise.resolve());
  return useFetched(`${isOffline}`, ask).failure;
}
