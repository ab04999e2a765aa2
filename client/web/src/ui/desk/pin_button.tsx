import type { VNode } from "preact";
import { type ChartEntry, setPinned } from "../../api/charts";
import { text } from "../../text/text";
import { IconButton } from "../parts/icon";
import { showFailure } from "../parts/toasts";

export function PinButton({ entry: { id, pinned } }: { entry: ChartEntry }): VNode {
  const toggle = (): void => void setPinned(id, !pinned).catch(showFailure);
  return <IconButton icon="pin" label={text.value.pin} pressed={pinned} onClick={toggle} />;
}
