import { useLayoutEffect } from "preact/hooks";

/** Where keys have a meaning of their own. */
const TAKES_KEYS = "dialog, input:not([type=range]), textarea, select";

/** By `KeyboardEvent.code`, which a Chinese input method leaves alone. */
export type KeyActions = Partial<Record<string, (event: KeyboardEvent) => void>>;

/** Listens on the whole page. */
export function useKeys(actions: KeyActions): void {
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const action = actions[event.code];
      const target = event.target as Element;
      if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
      if (target.closest(TAKES_KEYS)) return;
      if (event.code === "Space" && target.closest("button, a, summary")) return;
      if (event.code.startsWith("Arrow") && target.closest("input")) return;
      event.preventDefault();
      action(event);
    };
    window.addEventListener("keydown", onKeyDown);
    return () => window.removeEventListener("keydown", onKeyDown);
  });
}
