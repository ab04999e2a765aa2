import { useEffect, useRef, useState } from "preact/hooks";
import { useLanguageChange } from "./use_language_change";

export interface Fetched<T> {
  value?: T;
  failure?: unknown;
  retry: () => void;
}

/** The last answers by subject. Kept outside a component, they are on screen as soon as it returns. */
export class Answers<T> {
  private static readonly MOST_KEPT = 32;
  private readonly bySubject = new Map<string, T>();

  get(subject: string): T | undefined {
    return this.bySubject.get(subject);
  }

  /** Undefined forgets the subject. */
  set(subject: string, value: T | undefined): void {
    this.bySubject.delete(subject);
    if (value !== undefined) this.bySubject.set(subject, value);
    const [oldest] = this.bySubject.keys();
    if (this.bySubject.size > Answers.MOST_KEPT) this.bySubject.delete(oldest);
  }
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
  answers?: Answers<T>,
): Fetched<T> {
  const [state, setState] = useState<{ subject?: string; value?: T; failure?: unknown }>({});
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    let isWanted = true;
    const settle = (outcome: { value?: T; failure?: unknown }): void => {
      if (!isWanted) return;
      answers?.set(subject, outcome.value);
      setState({ subject, ...outcome });
    };
    fetch().then(
      (value) => settle({ value }),
      (failure: unknown) => settle({ failure }),
    );
    return () => (isWanted = false);
  }, [subject, attempt, ...versions]);
  const retry = (): void => setAttempt((count) => count + 1);
  useLanguageChange(() => {
    if (state.failure !== undefined) retry();
  });
  return state.subject === subject ? { ...state, retry } : { value: answers?.get(subject), retry };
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

/**
 * useFetched() with useRefresh(). The last answer stays through a failure, so that a short drop-out
 * does not take a form away from under someone who is typing.
 */
export function usePolled<T>(
  subject: string,
  fetch: () => Promise<T>,
  pauseMs: number,
  versions: unknown[] = [],
): Fetched<T> {
  const fetched = useFetched(subject, fetch, versions);
  useRefresh(fetched, pauseMs);
  const last = useRef({ subject, value: fetched.value });
  if (fetched.value !== undefined || last.current.subject !== subject) {
    last.current = { subject, value: fetched.value };
  }
  return { ...fetched, value: last.current.value };
}
