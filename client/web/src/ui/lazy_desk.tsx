import type { VNode } from "preact";
import { unreachable } from "../api/http";
import { Failure } from "./parts/failure";
import { useFetched } from "./use_fetched";

/** The desk is a quarter of the app's code, and a phone has no use for it. */
export function LazyDesk(): VNode | null {
  const { value: code, failure } = useFetched("desk", () => import("./desk/desk"));
  // A browser remembers an import that failed, so only a reload tries it again.
  if (failure) return <Failure failure={unreachable()} onRetry={() => location.reload()} />;
  return code ? <code.Desk /> : null;
}
