import type { VNode } from "preact";
import { removeSource, type Source } from "../../api/sources";
import { text } from "../../text/text";
import { IconButton } from "../parts/icon";
import { showFailure } from "../parts/toasts";
import { server, sources } from "../session";
import { AddSource } from "./add_source";
import { FindingList } from "./findings";

const TONES = { waiting: "", ok: "clean", error: "error" };

function SourceRow({ entry, isLocal }: { entry: Source; isLocal: boolean }): VNode {
  const t = text.value;
  const { kind, source, state, message, report, removable } = entry;
  const errors = report?.findings.filter(({ severity }) => severity === "error") ?? [];
  return (
    <li>
      <div class="lines" role={state === "error" ? "alert" : undefined}>
        <p class="chips">
          <b>{t.sourceKinds[kind]}</b>
          <span class={`chip ${TONES[state]}`}>{t.sourceStates[state]}</span>
        </p>
        <code>{source}</code>
        {state !== "ok" && <p class="note">{errors.length > 0 ? t.saveRefused : message}</p>}
        {state === "error" && <FindingList findings={errors} />}
        {isLocal && !removable && <small>{t.sourceIsFixed}</small>}
      </div>
      {isLocal && removable && (
        <IconButton
          icon="close"
          label={t.removeSource[kind]}
          onClick={() => void removeSource(entry).catch(showFailure)}
        />
      )}
    </li>
  );
}

/**
 * The watched folders and followed addresses, why the last save was not taken, and the way to add
 * one. `isFirstStep` presents it as what a new charter should do first.
 */
export function Sources({ isFirstStep = false }): VNode | null {
  const t = text.value;
  const list = sources.value;
  const isLocal = server.value?.local ?? false;
  if (!list) return null;
  return (
    <section
      class={isFirstStep ? "card sources first-step" : "card sources"}
      aria-label={t.sources}
    >
      <h2>{isFirstStep ? t.connectRpe : t.sources}</h2>
      {isFirstStep && <p>{t.connectRpeExplained}</p>}
      <ul>
        {list.map((entry) => (
          <SourceRow key={`${entry.kind} ${entry.source}`} entry={entry} isLocal={isLocal} />
        ))}
      </ul>
      {isLocal ? <AddSource sources={list} /> : <p class="note">{t.sourcesAreLocal}</p>}
    </section>
  );
}
