// A place in a chart, and the link to the desk that names it.

import { parseBeat } from "../time/beats";

/** A note by its place in its line, in the file's order. With no `note`, those of the line that are due. */
export interface NoteName {
  line: number;
  note?: number;
}

/** What the desk is to look at. Lines, notes and times are those of `chart`. */
export interface Place {
  /** A revision's id. */
  chart: string;
  /** Seconds of the music. With no `end`, the picture stands still there. */
  position: number;
  /** Stands for `position`, in a link that someone has typed. */
  beat?: number;
  /** With this, the passage from `position` to here plays in a loop, with a run-up. */
  end?: number;
  /** The line whose number stands out. */
  line?: number;
  /** The notes that get a ring. */
  notes?: readonly NoteName[];
  /** Whether the players' fingers and judgements are shown, from any revision of the series. */
  replays?: boolean;
}

const SECOND_DECIMALS = 6;
const shortSeconds = (seconds: number): number => Number(seconds.toFixed(SECOND_DECIMALS));

/** Such as "#/desk/ID?t=12.5&notes=3.17". */
export function linkToPlace({ chart, position, end, line, notes = [], replays }: Place): string {
  const names = notes.map(({ line, note }) => (note === undefined ? line : `${line}.${note}`));
  const parts = [
    `t=${shortSeconds(position)}`,
    end !== undefined && `end=${shortSeconds(end)}`,
    line !== undefined && `line=${line}`,
    names.length > 0 && `notes=${names.join(",")}`,
    replays && "replays=1",
  ];
  return `#/desk/${chart}?${parts.filter(Boolean).join("&")}`;
}

/** What cannot be read of the query is left out. */
export function placeInLink(chart: string, query: string): Place {
  const fields = new URLSearchParams(query);
  const number = (name: string): number | undefined => {
    const value = parseFloat(fields.get(name) ?? "");
    return Number.isFinite(value) ? value : undefined;
  };
  const names = (fields.get("notes") ?? "").split(",").filter((name) => /^\d+(\.\d+)?$/.test(name));
  const notes = names.map((name): NoteName => {
    const [line, note] = name.split(".").map(Number);
    return { line, note };
  });
  return {
    chart,
    position: number("t") ?? 0,
    beat: parseBeat(fields.get("beat") ?? ""),
    end: number("end"),
    line: number("line"),
    notes,
    replays: fields.get("replays") === "1",
  };
}
