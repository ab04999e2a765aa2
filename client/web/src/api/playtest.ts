// The charter's part of docs/http.md.

import type { NoteKind } from "../table/table";
import type { Finding, Report } from "./charts";

export interface HeatMap {
  bin_seconds: number;
  bins: { start: number; attempts: number; misses: number }[];
}

export interface PlayerTiming {
  player: string;
  perfect: number;
  good: number;
  bad: number;
  miss: number;
  median_error_ms: number | null;
  histogram: { start_ms: number; bin_ms: number; counts: number[] };
}

/** Positions are seconds of the music. */
export interface Playtest {
  runs: number;
  results: number;
  heat_map: HeatMap;
  hardest: {
    line: number;
    note: number;
    type: NoteKind;
    beat: string;
    position: number;
    attempts: number;
    misses: number;
  }[];
  players: PlayerTiming[];
  suggested_offset: { change_ms: number; offset_ms: number } | null;
  marks: { mark: string; player: string; position: number; beat: string; comment: string }[];
}

export const CHANGES = ["added", "removed", "changed"] as const;

export interface Change {
  change: (typeof CHANGES)[number];
  /** note, line, bpm, offset, or RPE's name of an event list. */
  kind: string;
  line: number | null;
  beat: string | null;
  /** Of the chart, without the offset. */
  seconds: number | null;
  before: Record<string, unknown> | null;
  after: Record<string, unknown> | null;
}

export interface Diff {
  counts: Record<Change["change"], number>;
  changes: Change[];
  omitted: number;
  files: { change: Change["change"]; name: string }[];
  findings: { new: Finding[]; gone: Finding[] };
}

/** A watched folder or a followed address. */
export interface Source {
  kind: "watch" | "follow";
  source: string;
  state: "waiting" | "ok" | "error";
  message: string;
  report: Report | null;
}
