import type { Segment, Timeline } from "../time/timeline";

const ACTIONS = ["seek", "rate", "loop"];
/** Commands this close together are one act, such as the seek and play of a click on a finding. */
const SAME_ACT_US = 1e6;

/** The seek, change of rate or loop by which someone has brought about the segment in force. */
export function lastChange({ segments }: Timeline, inForce: Segment): Segment | undefined {
  return segments
    .filter(({ at_us }) => at_us <= inForce.at_us && at_us >= inForce.at_us - SAME_ACT_US)
    .filter(({ action, by }) => by !== "" && ACTIONS.includes(action))
    .at(-1);
}
