import type { Line } from "../table/table";

/** How far a line's GIF, which lasts `seconds`, has come at `time`: from 0 up to `seconds`. */
export function gifTimeAt(line: Line, time: number, seconds: number): number {
  if (!line.isGif) return 0;
  const rounds = line.gifShare.at(time) + Math.max(0, time - line.gifRunsFrom.at(time)) / seconds;
  return (rounds - Math.floor(rounds)) * seconds;
}
