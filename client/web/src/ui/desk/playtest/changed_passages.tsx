import type { VNode } from "preact";
import type { Changes } from "../../../api/playtest";
import { text } from "../../../text/text";
import { Icon } from "../../parts/icon";
import { isInRoom } from "../steer";
import { BeforeAfter } from "./before_after";
import { PassageButton } from "./passage_button";
import { runningRetest, startRetest } from "./retest";

interface Props {
  chart: string;
  changes: Changes;
  /** That of the results on screen, so that a retest's own can be compared with them. */
  rate: number | undefined;
}

/** What has changed since the revision that was played last, and how it was played on each side. */
export function ChangedPassages({ chart, changes: { revision, passages }, rate }: Props): VNode {
  const t = text.value.playtest;
  if (passages.length === 0) return <p class="note">{t.unchangedSince(revision)}</p>;
  const canRetest = isInRoom(chart);
  return (
    <section class="part changed-passages">
      <div class="row">
        <div class="lines">
          <h3>{t.changedSince(passages.length, revision)}</h3>
          <small>{canRetest ? t.retestExplained : t.retestNeedsRoom}</small>
        </div>
        <button
          class="primary"
          disabled={!canRetest || runningRetest() !== undefined}
          onClick={() => startRetest(passages, rate)}
        >
          <Icon name="people" /> {t.retest}
        </button>
      </div>
      <ul aria-label={t.changedPassages}>
        {passages.map((passage) => (
          <li key={passage.start}>
            <PassageButton chart={chart} passage={passage} notes={passage.notes} />{" "}
            <BeforeAfter before={passage.before} after={passage.after} />
          </li>
        ))}
      </ul>
    </section>
  );
}
