import type { VNode } from "preact";
import { ApiFailure } from "../../api/http";
import { text } from "../../text/text";
import { guestCode, GuestCodeForm } from "./guest_code";

const needsCode = (failure: unknown): boolean =>
  failure instanceof ApiFailure && failure.code === "code-required";

export function describeFailure(failure: unknown): string {
  const t = text.value;
  const reworded: Record<string, string | undefined> = t.failures;
  if (needsCode(failure) && guestCode() !== "") return t.wrongGuestCode;
  if (failure instanceof ApiFailure) return reworded[failure.code] ?? failure.message;
  return t.unexpected(failure instanceof Error ? failure.message : String(failure));
}

export function Failure({ failure, onRetry }: { failure: unknown; onRetry?: () => void }): VNode {
  const isFinal = failure instanceof ApiFailure && failure.isFinal;
  return (
    <div class="failure" role="alert">
      <p>{describeFailure(failure)}</p>
      {needsCode(failure) && <GuestCodeForm />}
      {onRetry && !isFinal && <button onClick={onRetry}>{text.value.tryAgain}</button>}
    </div>
  );
}
