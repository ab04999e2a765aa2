// A chart's playtest summary, and the changes between two revisions.

import { chartPath } from "./charts";
import type { Mark } from "./feedback";
import { getJson } from "./http";
import type { Reply } from "./schema";

type Summary = Required<Reply<"/api/v1/charts/{id}/playtest">>;

export type Spot = Omit<Summary["spots"][number], "marks"> & { marks: Mark[] };
/** A summary that was asked for with a scope. Positions are seconds of the music. */
export type Playtest = Omit<Summary, "marks" | "spots"> & { marks: Mark[]; spots: Spot[] };
export type PlayerTiming = Playtest["players"][number];
export type OffsetAdvice = Playtest["offset_advice"];
export type Changes = NonNullable<Playtest["changes"]>;
export type Passage = Changes["passages"][number];
export type PassageTally = Passage["before"];

export const SCOPES: Playtest["scope"][] = ["series", "revision"];

/** Which results count. What is left out means all. */
export type PlaytestFilter = { scope: Playtest["scope"]; rate?: number; device?: string };

export const playtestPath = (id: string): string => `${chartPath(id)}/playtest`;

export function getPlaytest(id: string, filter: PlaytestFilter): Promise<Playtest> {
  return getJson(playtestPath(id), filter);
}

export type Diff = Reply<"/api/v1/charts/{id}/diff">;
export type Change = Diff["changes"][number];
export const CHANGES: Change["change"][] = ["added", "removed", "changed"];

export function getDiff(from: string, to: string): Promise<Diff> {
  return getJson(`${chartPath(to)}/diff`, { from, match: "content" });
}
