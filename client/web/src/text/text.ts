import { computed } from "@preact/signals";
import { settings } from "../settings";
import { en } from "./en";
import { zh } from "./zh";

/** Every word of the interface, in the chosen language. */
export const text = computed(() => ({ en, zh })[settings.language.value]);
