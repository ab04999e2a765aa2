import type { VNode } from "preact";
import { text } from "../../text/text";
import type { Fetched } from "../use_fetched";
import { Failure } from "./failure";

/** Stands in for a value that is not there: it is on its way, or has failed. */
export function Pending({ fetched: { failure, retry } }: { fetched: Fetched<unknown> }): VNode {
  if (failure !== undefined) return <Failure failure={failure} onRetry={retry} />;
  return <p class="note">{text.value.loading}</p>;
}
