import type { VNode } from "preact";
import type { Answer } from "../../api/feedback";
import { text } from "../../text/text";

/** Who wrote a mark or an answer. Anyone can take the name "Host", but not its badge. */
export function Author({ of }: { of: Pick<Answer, "player" | "by_host"> }): VNode {
  if (!of.by_host) return <b>{of.player}</b>;
  return (
    <span class="chip host" title={text.value.unnamed.host}>
      {of.player}
    </span>
  );
}
