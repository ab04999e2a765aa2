import type { VNode } from "preact";
import { getJson } from "../../api/http";
import type { Source } from "../../api/sources";
import { settings } from "../../settings";
import { text } from "../../text/text";
import { useFetched, useRefresh } from "../use_fetched";
import { FindingList } from "./findings";

const REFRESH_MS = 1000;
const TONES = { waiting: "", ok: "clean", error: "error" };

/** The watched folders and followed addresses, and why the last save was not taken. */
export function Sources(): VNode | null {
  const t = text.value;
  const lang = settings.language.value;
  const getSources = (): Promise<{ sources: Source[] }> => getJson("/api/v1/sources", { lang });
  const fetched = useFetched("", getSources, [lang]);
  useRefresh(fetched, REFRESH_MS);
  const sources = fetched.value?.sources ?? [];
  if (sources.length === 0) return null;
  return (
    <section class="card sources">
      {sources.map(({ kind, source, state, message, report }) => {
        const errors = report?.findings.filter(({ severity }) => severity === "error") ?? [];
        return (
          <div key={source} class="lines" role={state === "error" ? "alert" : undefined}>
            <p class="chips">
              <b>{t.sourceKinds[kind]}</b>
              <span class={`chip ${TONES[state]}`}>{t.sourceStates[state]}</span>
            </p>
            <code>{source}</code>
            {state !== "ok" && <p class="note">{errors.length > 0 ? t.saveRefused : message}</p>}
            {state === "error" && <FindingList findings={errors} />}
          </div>
        );
      })}
    </section>
  );
}
