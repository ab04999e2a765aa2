import type { Line } from "../table/table";

const COUNTER = "%P%";

/** What a text event shows after the share `progress` of its way from `start` to `end`. */
export function textBetween(start: string, end: string, progress: number): string {
  if (start.includes(COUNTER) && end.includes(COUNTER)) {
    const [from, to] = [start, end].map((text) => Number(text.replace(COUNTER, "")));
    if (Number.isFinite(from) && Number.isFinite(to)) {
      const isInteger = Number.isInteger(from) && Number.isInteger(to);
      const value = from + (to - from) * progress;
      return isInteger ? String(Math.round(value)) : value.toFixed(3);
    }
  }
  const [from, to] = [start, end].map((text) => text.replaceAll(COUNTER, ""));
  if (progress >= 1 || from === to) return to;
  if (!to.startsWith(from) && !from.startsWith(to)) return from;
  const [first, last] = [Array.from(from), Array.from(to)];
  const length = first.length + (last.length - first.length) * Math.max(progress, 0);
  return (first.length > last.length ? first : last).slice(0, Math.round(length)).join("");
}

export function textAt(line: Line, time: number): { text: string; font: string } {
  const index = line.textIndex.at(time);
  if (index < 0) return { text: "", font: "" };
  const { start, end, font } = line.texts[index];
  const text = textBetween(start, end, line.textProgress.at(time)).replaceAll("\\n", "\n");
  return { text, font };
}
