import { settings } from "../settings";

/** Such as 1:07.25, with `decimals` digits of the second. */
export function formatTime(seconds: number, decimals = 0): string {
  const scale = 10 ** decimals;
  const total = Math.floor(Math.abs(seconds) * scale + 1e-6) / scale;
  const rest = (total % 60).toFixed(decimals).padStart(decimals > 0 ? decimals + 3 : 2, "0");
  return `${seconds < 0 && total > 0 ? "−" : ""}${Math.floor(total / 60)}:${rest}`;
}

export function formatSigned(value: number): string {
  const rounded = Math.round(value);
  return `${rounded > 0 ? "+" : rounded < 0 ? "−" : ""}${Math.abs(rounded)}`;
}

export function formatSize(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export function formatDate(iso: string): string {
  const style = { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit" } as const;
  return new Date(iso).toLocaleString(settings.language.value, { ...style, hourCycle: "h23" });
}
