import { useEffect, useState } from "preact/hooks";
import { useLanguageChange } from "./use_language_change";

export interface Fetched<T> {
  value?: T;
  failure?: unknown;
  retry: () => void;
}

/**
 * Fetches whenever `subject` or one of `versions` changes. The old value stays on screen until a
 * newer version arrives, but never stands in for another subject. A failure is fetched again when
 * the language is switched.
 */
export function useFetched<T>(
  subject: string,
  fetch: () => Promise<T>,
  versions: unknown[] = [],
): Fetched<T> {
  const [state, setState] = useState<{ subject?: string; value?: T; failure?: unknown }>({});
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    let isWanted = true;
    fetch().then(
      (value) => isWanted && setState({ subject, value }),
      (failure: unknown) => isWanted && setState({ subject, failure }),
    );
    return () => (isWanted = false);
  }, [subject, attempt, ...versions]);
  const retry = (): void => setAttempt((count) => count + 1);
  useLanguageChange(() => {
    if (state.failure !== undefined) retry();
  });
  return state.subject === subject ? { ...state, retry } : { retry };
}

/**
 * Fetches again `pauseMs` after each answer, while the page is in view. Counting from the answer
 * keeps a slow one from being dropped for the next.
 */
export function useRefresh({ value, failure, retry }: Fetched<unknown>, pauseMs: number): void {
  useEffect(() => {
    if (value === undefined && failure === undefined) return;
    const timer = setInterval(() => {
      if (document.hidden) return;
      clearInterval(timer);
      retry();
    }, pauseMs);
    return () => clearInterval(timer);
  }, [value, failure]);
}
