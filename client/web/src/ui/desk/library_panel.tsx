import type { VNode } from "preact";
import { type ChartEntry, chartPath, makeCurrent } from "../../api/charts";
import { sendJson } from "../../api/http";
import { text } from "../../text/text";
import { ChartList, ListState } from "../library/chart_list";
import { IconButton } from "../parts/icon";
import { showFailure } from "../parts/toasts";
import { PinButton } from "./pin_button";

const listState = new ListState("desk");

function remove(entry: ChartEntry, isCurrent: boolean): void {
  const t = text.peek();
  const paragraphs = [
    t.confirmDelete(`${entry.name || t.untitled} (${t.revision(entry.revision)})`),
  ];
  if (isCurrent) paragraphs.push(t.deletesCurrent);
  if (entry.pinned) paragraphs.push(t.deletesPinned);
  if (!confirm(paragraphs.join("\n\n"))) return;
  sendJson("DELETE", chartPath(entry.id)).catch(showFailure);
}

export function LibraryPanel(): VNode {
  const t = text.value;
  const actions = (entry: ChartEntry, isCurrent: boolean): VNode => (
    <>
      <IconButton
        icon="check"
        label={t.makeCurrent}
        disabled={isCurrent}
        onClick={() => void makeCurrent(entry.id).catch(showFailure)}
      />
      <PinButton entry={entry} />
      <IconButton icon="trash" label={t.delete} onClick={() => remove(entry, isCurrent)} />
    </>
  );
  return (
    <ChartList state={listState} actions={actions} whenEmpty={<p class="note">{t.noChart}</p>} />
  );
}
