import { useEffect } from "preact/hooks";

/** Space and Escape call `pause` if it is given. Otherwise Space calls `start`. */
export function usePauseKeys({ pause, start }: { pause?: () => void; start?: () => void }): void {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const { code, repeat } = event;
      const target = event.target as Element;
      if (repeat || target.closest("dialog, input:not([type=range])")) return;
      if (pause && (code === "Escape" || code === "Space")) {
        // Or Space would also press the button that was clicked last.
        event.preventDefault();
        pause();
      } else if (code === "Space" && !target.closest("button")) {
        start?.();
      }
    };
    window.addEventListener("keydown", onKeyDown);
    return () => window.removeEventListener("keydown", onKeyDown);
  }, [pause, start]);
}
