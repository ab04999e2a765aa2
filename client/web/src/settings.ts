import { computed, effect, type Signal, signal } from "@preact/signals";
import { type Preset, PRESETS } from "./judge/rules";
import { type StorageName, storedValue } from "./storage";

export const LANGUAGES = ["en", "zh"] as const;
export type Language = (typeof LANGUAGES)[number];
export const SPEED_MODELS = ["auto", "linear", "derivative", "eased", "per-beat"] as const;
export type SpeedModel = (typeof SPEED_MODELS)[number];
const EFFECTS_CHOICES = ["auto", "on", "off"] as const;
type EffectsChoice = (typeof EFFECTS_CHOICES)[number];
export const MAX_OFFSET_MS = 500;
export const NOTE_SIZES = { min: 0.6, max: 1.5, step: 0.1 };

interface StorageOptions<T> {
  /** A stored value that fails this counts as not set. */
  isValid?: (value: T) => boolean;
  storage?: StorageName;
}

/** A signal that outlives the page. A browser that refuses storage keeps it for this visit. */
export function remembered<T>(
  key: string,
  initial: T,
  { isValid = () => true, storage }: StorageOptions<T> = {},
): Signal<T> {
  const slot = storedValue<T>(key, storage);
  const stored = slot.read() ?? initial;
  const state = signal(typeof stored === typeof initial && isValid(stored) ? stored : initial);
  effect(() => slot.write(state.value));
  return state;
}

const isOffset = (ms: number): boolean => Math.abs(ms) <= MAX_OFFSET_MS;
const isVolume = (volume: number): boolean => volume >= 0 && volume <= 1;
const browserLanguage: Language = navigator.language.startsWith("zh") ? "zh" : "en";

/** Such as "Player 417". */
function randomName(): string {
  const threeDigits = 100 + Math.floor(Math.random() * 900);
  return `${browserLanguage === "zh" ? "玩家" : "Player"} ${threeDigits}`;
}

/** What this device remembers. */
export const settings = {
  language: remembered<Language>("language", browserLanguage, {
    isValid: (language) => LANGUAGES.includes(language),
  }),
  name: remembered("name", randomName()),
  keepPitch: remembered("keepPitch", true),
  /** How late this device's sound comes out, beyond what the browser knows. */
  audioOffsetMs: remembered<number>("audioOffsetMs", 0, { isValid: isOffset }),
  /** How late its touches arrive. */
  inputOffsetMs: remembered<number>("inputOffsetMs", 0, { isValid: isOffset }),
  hasCalibrated: remembered("hasCalibrated", false),
  /** A factor on how large notes are drawn. */
  noteSize: remembered<number>("noteSize", 1, {
    isValid: (size) => size >= NOTE_SIZES.min && size <= NOTE_SIZES.max,
  }),
  /** Whether left and right are swapped. */
  mirror: remembered("mirror", false),
  /** Whether a chart's effects and videos are drawn. See `showsEffects`. */
  effects: remembered<EffectsChoice>("effects", "auto", {
    isValid: (choice) => EFFECTS_CHOICES.includes(choice),
  }),
  /** Whether the host gets a replay of this device's runs. */
  recordsTouches: remembered("recordsTouches", true),
  preset: remembered<Preset>("preset", "standard", {
    isValid: (preset) => Object.hasOwn(PRESETS, preset),
  }),
  speedModel: remembered<SpeedModel>("speedModel", "auto", {
    isValid: (model) => SPEED_MODELS.includes(model),
  }),
  musicVolume: remembered<number>("musicVolume", 0.8, { isValid: isVolume }),
  hitVolume: remembered<number>("hitVolume", 0.7, { isValid: isVolume }),
};

const reducedMotion = globalThis.matchMedia?.("(prefers-reduced-motion: reduce)");
const prefersReducedMotion = signal(reducedMotion?.matches ?? false);
reducedMotion?.addEventListener("change", ({ matches }) => (prefersReducedMotion.value = matches));

/** Until the player chooses, effects and videos are on unless the device asks for less motion. */
export const showsEffects = computed(() =>
  settings.effects.value === "auto" ? !prefersReducedMotion.value : settings.effects.value === "on",
);
