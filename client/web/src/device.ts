import { randomId } from "./api/http";
import { remembered, settings } from "./settings";

/** Tells this browser from all others, whatever its player is called. */
export const deviceId: string = remembered("device", randomId(), {
  isValid: (id) => /^[0-9a-f]{1,64}$/.test(id),
}).peek();

/** Who a playtest record is from. */
export const sender = (): { player: string; device: string } => ({
  player: settings.name.peek(),
  device: deviceId,
});
