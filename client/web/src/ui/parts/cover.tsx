import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { blobAddress, type ChartEntry } from "../../api/charts";
import { LevelBadge } from "./chart_badges";

/** A chart with no picture that the browser can show gets the plain backdrop. */
export function Cover({ entry }: { entry: ChartEntry }): VNode {
  const [broken, setBroken] = useState<string>();
  const source = entry.cover && blobAddress(entry.cover);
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
      <Cover entry={entry} />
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
