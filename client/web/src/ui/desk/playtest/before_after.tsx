import type { VNode } from "preact";
import type { Passage, PassageTally } from "../../../api/playtest";
import { text } from "../../../text/text";

const missRate = ({ attempts, misses }: PassageTally): number => misses / attempts;

function Side({ name, tally }: { name: string; tally: PassageTally }): VNode {
  const t = text.value.playtest;
  const { attempts, misses } = tally;
  return (
    <span class="side">
      <small>{name}</small> {attempts > 0 ? text.value.missedOf(misses, attempts) : t.notPlayed}
      <i style={{ "--missed": attempts > 0 ? missRate(tally) : 0 }} />
    </span>
  );
}

/** A changed place's misses in the earlier revisions, and since. */
export function BeforeAfter({ before, after }: Pick<Passage, "before" | "after">): VNode {
  const t = text.value.playtest;
  const gain = before.attempts > 0 && after.attempts > 0 ? missRate(before) - missRate(after) : 0;
  return (
    <span class={`before-after ${gain > 0 ? "better" : gain < 0 ? "worse" : ""}`}>
      <Side name={t.before} tally={before} /> <Side name={t.after} tally={after} />
    </span>
  );
}
