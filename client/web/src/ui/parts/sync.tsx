import type { VNode } from "preact";
import { text } from "../../text/text";
import { room } from "../session";

const GOOD_US = 5000;
const FAIR_US = 16_000;

/** How far a device's clock can be from the server's. */
export function SyncQuality({ errorBoundUs }: { errorBoundUs: number }): VNode {
  const quality = errorBoundUs <= GOOD_US ? "good" : errorBoundUs <= FAIR_US ? "fair" : "poor";
  const ms = errorBoundUs / 1000;
  return (
    <span class={`sync ${quality}`} title={text.value.syncExplained}>
      ±{ms.toFixed(ms < 10 ? 1 : 0)} ms
    </span>
  );
}

export function OwnSync(): VNode {
  const link = room.link.value;
  if (link.state === "synced") return <SyncQuality errorBoundUs={link.errorBoundUs} />;
  return <span class={`sync ${link.state}`}>{text.value.link[link.state]}</span>;
}
