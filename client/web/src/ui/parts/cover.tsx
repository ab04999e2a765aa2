import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type ChartEntry, coverAddress, type CoverSize } from "../../api/charts";
import { LevelBadge } from "./chart_badges";

/** A chart with no picture that the browser can show gets the plain backdrop. */
export function Cover({ entry, size = "small" }: { entry: ChartEntry; size?: CoverSize }): VNode {
  const [broken, setBroken] = useState<string>();
  const source = entry.cover && coverAddress(entry.cover, size);
  return (
    <div class="cover">
      {source && source !== broken && (
        <img src={source} alt="" loading="lazy" onError={() => setBroken(source)} />
      )}
    </div>
  );
}

/** The cover cut to a leaning plate, with the level on its corner. */
export function CoverPlate({ entry }: { entry: ChartEntry }): VNode {
  return (
    <div class="art">
      <Cover entry={entry} size="large" />
      <LevelBadge level={entry.level} />
    </div>
  );
}

/** The cover's colours, blurred, as a backdrop. */
export function CoverGlow({ entry }: { entry: ChartEntry }): VNode {
  return (
    <div class="glow">
      <Cover entry={entry} />
    </div>
  );
}
