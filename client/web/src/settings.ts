import { effect, type Signal, signal } from "@preact/signals";
import { type Preset, PRESETS } from "./judge/rules";

export const LANGUAGES = ["en", "zh"] as const;
export type Language = (typeof LANGUAGES)[number];
export const SPEED_MODELS = ["auto", "linear", "derivative", "eased", "per-beat"] as const;
export type SpeedModel = (typeof SPEED_MODELS)[number];
export const MAX_OFFSET_MS = 500;

/** A signal that outlives the page. A browser that refuses storage keeps it for this visit. */
export function remembered<T>(
  key: string,
  initial: T,
  isValid: (value: T) => boolean = () => true,
  storage: "localStorage" | "sessionStorage" = "localStorage",
): Signal<T> {
  const state = signal(initial);
  try {
    const stored = JSON.parse(window[storage].getItem(`chartd.${key}`) ?? "null") as T;
    if (typeof stored === typeof initial && isValid(stored)) state.value = stored;
  } catch {
    // What cannot be read counts as not set.
  }
  effect(() => {
    const text = JSON.stringify(state.value);
    try {
      window[storage].setItem(`chartd.${key}`, text);
    } catch {
      // Private browsing, or a full disk.
    }
  });
  return state;
}

const isOffset = (ms: number): boolean => Math.abs(ms) <= MAX_OFFSET_MS;
const isVolume = (volume: number): boolean => volume >= 0 && volume <= 1;
const browserLanguage: Language = navigator.language.startsWith("zh") ? "zh" : "en";

/** What this device remembers. */
export const settings = {
  language: remembered<Language>("language", browserLanguage, (l) => LANGUAGES.includes(l)),
  name: remembered("name", `Player ${100 + Math.floor(Math.random() * 900)}`),
  keepPitch: remembered("keepPitch", true),
  /** How late this device's sound comes out, beyond what the browser knows. */
  audioOffsetMs: remembered<number>("audioOffsetMs", 0, isOffset),
  /** How late its touches arrive. */
  inputOffsetMs: remembered<number>("inputOffsetMs", 0, isOffset),
  preset: remembered<Preset>("preset", "standard", (preset) => Object.hasOwn(PRESETS, preset)),
  speedModel: remembered<SpeedModel>("speedModel", "auto", (m) => SPEED_MODELS.includes(m)),
  musicVolume: remembered<number>("musicVolume", 0.8, isVolume),
  hitVolume: remembered<number>("hitVolume", 0.7, isVolume),
};
