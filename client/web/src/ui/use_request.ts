import { useState } from "preact/hooks";
import { ApiFailure } from "../api/http";
import { useLanguageChange } from "./use_language_change";

type Send = () => Promise<void>;

export interface FormRequest {
  send: (request: Send) => void;
  isBusy: boolean;
  /** Why the last request failed, if it did. */
  failure: unknown;
}

/**
 * A request that a form sends, with its failure in the page's language. When the language is
 * switched, a refused request is sent again, since it changed nothing and will be refused again. A
 * temporary failure is only cleared, since that request might now succeed unasked.
 */
export function useRequest(): FormRequest {
  const [isBusy, setIsBusy] = useState(false);
  const [failed, setFailed] = useState<{ request: Send; failure: unknown }>();
  const send = (request: Send): void => {
    setIsBusy(true);
    setFailed(undefined);
    request()
      .catch((failure: unknown) => setFailed({ request, failure }))
      .finally(() => setIsBusy(false));
  };
  useLanguageChange(() => {
    if (failed?.failure instanceof ApiFailure && !failed.failure.isTemporary) send(failed.request);
    else setFailed(undefined);
  });
  return { send, isBusy, failure: failed?.failure };
}
