import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useLanguageChange } from "../use_language_change";
import { describeFailure } from "./failure";

const SHOWN_MS = { news: 2500, bad: 6000 };

const toast = signal<{ message: string; tone: keyof typeof SHOWN_MS } | undefined>(undefined);
let timer: number | undefined;

export function showToast(message: string, tone: keyof typeof SHOWN_MS = "news"): void {
  toast.value = { message, tone };
  clearTimeout(timer);
  timer = window.setTimeout(() => (toast.value = undefined), SHOWN_MS[tone]);
}

export function showFailure(failure: unknown): void {
  showToast(describeFailure(failure), "bad");
}

export function Toasts(): VNode {
  const shown = toast.value;
  useLanguageChange(() => (toast.value = undefined));
  return (
    <div class="toasts" role="status">
      {shown && (
        <p key={shown.message} class={shown.tone}>
          {shown.message}
        </p>
      )}
    </div>
  );
}
