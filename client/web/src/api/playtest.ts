// The types of a chart's playtest summary, and of the changes between two revisions.

import type { Reply } from "./schema";

/** Positions are seconds of the music. */
export type Playtest = Reply<"/api/v1/charts/{id}/playtest">;
export type HeatMap = Playtest["heat_map"];
export type PlayerTiming = Playtest["players"][number];

export type Diff = Reply<"/api/v1/charts/{id}/diff">;
export type Change = Diff["changes"][number];
export const CHANGES: Change["change"][] = ["added", "removed", "changed"];
