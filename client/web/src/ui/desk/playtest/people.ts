interface Person {
  player: string;
  device?: string | null;
}

const DEVICE_TAG_LENGTH = 4;

/** The person's name. If someone else has it too, the start of the device's id follows. */
export function nameAmong({ player, device }: Person, everyone: readonly Person[]): string {
  const isShared = everyone.filter((other) => other.player === player).length > 1;
  // To a filter, the name of one who sent no device is their device.
  const hasDevice = device && device !== player;
  return isShared && hasDevice ? `${player} #${device.slice(0, DEVICE_TAG_LENGTH)}` : player;
}

const FIRST_HUE = 195;
/** Neighbours stay far apart, however many there are. */
const GOLDEN_ANGLE = 137.5;

/** By the index in the summary's players. */
export const colorOfPlayer = (index: number): string =>
  `hsl(${(FIRST_HUE + GOLDEN_ANGLE * index) % 360} 85% 68%)`;
