import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { text } from "../../../text/text";
import { formatTime } from "../../format";
import { showToast } from "../../parts/toasts";
import { room } from "../../session";
import { driveRetest, runningRetest, stopRetest } from "./retest";

const STEP_MS = 50;

/** Runs the retest, whichever tab is open, and says where it is. */
export function RetestStatus({ onDone }: { onDone: () => void }): VNode | null {
  const t = text.value.playtest;
  const retest = runningRetest();
  useEffect(() => {
    if (!retest) return;
    const step = (): void => {
      const end = driveRetest();
      if (end) showToast(text.peek().playtest[end === "done" ? "retestDone" : "retestLeft"]);
      if (end === "done") onDone();
    };
    const timer = setInterval(step, STEP_MS);
    // A hidden tab's timers may stand still for a minute, but the room's messages still come.
    const unsubscribes = [room.timeline.subscribe(step), room.roster.subscribe(step)];
    return () => {
      clearInterval(timer);
      for (const unsubscribe of unsubscribes) unsubscribe();
    };
  }, [retest !== undefined]);
  if (!retest) return null;
  const { index, stretches } = retest;
  const { start, end } = stretches[index];
  return (
    <p class="row suggestion retest-status">
      <span class="lines" role="status">
        <b>
          {room.roster.value?.ready_check
            ? t.retestWaits
            : t.retesting(index + 1, stretches.length)}
        </b>
      </span>
      <small>
        {formatTime(start, 1)}–{formatTime(end, 1)}
      </small>
      <button onClick={stopRetest}>{t.stopRetest}</button>
    </p>
  );
}
