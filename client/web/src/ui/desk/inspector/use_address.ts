import { useEffect } from "preact/hooks";
import { text } from "../../../text/text";
import { showToast } from "../../parts/toasts";
import { linkToPlace, type Place } from "../../place_link";
import type { OwnTimeline } from "./own_timeline";

/** Browsers limit how often a page may change its address. */
const SETTLE_MS = 300;

/**
 * Keeps the address on the moment at which the picture stands, so that a reload returns to it.
 * Returns what copies the link to the present moment.
 */
export function useAddress(timeline: OwnTimeline, place: Place | undefined): () => void {
  const { segment } = timeline.game.readout;
  const nameMoment = (): void => {
    if (!place) return;
    const link = linkToPlace({ ...place, position: timeline.position, end: undefined });
    history.replaceState(history.state, "", link);
  };
  useEffect(() => {
    if (!segment.value.paused || segment.value.chart !== place?.chart) return;
    const timer = setTimeout(nameMoment, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [segment.value, place]);

  return () => {
    const t = text.peek().ownView;
    nameMoment();
    // Plain http has no clipboard, but on the PC itself.
    const copy = async (): Promise<void> => navigator.clipboard.writeText(location.href);
    copy().then(
      () => showToast(t.linkCopied),
      () => showToast(t.linkInAddressBar),
    );
  };
}
