import { settings } from "../settings";

/** Keeps 0.29 from being cut to 0.28. */
const ROUNDING_MARGIN_SECONDS = 1e-6;
const NAMES_SHOWN = 3;

/** Such as 1:07.25, with `decimals` digits of the second. */
export function formatTime(seconds: number, decimals = 0): string {
  const scale = 10 ** decimals;
  const total = Math.floor((Math.abs(seconds) + ROUNDING_MARGIN_SECONDS) * scale) / scale;
  const sign = seconds < 0 && total > 0 ? "−" : "";
  const inMinute = total % 60;
  return `${sign}${Math.floor(total / 60)}:${inMinute < 10 ? "0" : ""}${inMinute.toFixed(decimals)}`;
}

export function formatSigned(value: number): string {
  const rounded = Math.round(value);
  return `${rounded > 0 ? "+" : rounded < 0 ? "−" : ""}${Math.abs(rounded)}`;
}

export function formatSize(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** The first few of a list of files. */
export function formatNames(names: readonly string[]): string {
  return names.slice(0, NAMES_SHOWN).join(", ") + (names.length > NAMES_SHOWN ? ", …" : "");
}

export function formatDate(iso: string): string {
  const style = { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit" } as const;
  return new Date(iso).toLocaleString(settings.language.value, { ...style, hourCycle: "h23" });
}
