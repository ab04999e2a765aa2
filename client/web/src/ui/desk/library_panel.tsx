import type { VNode } from "preact";
import { type ChartEntry, chartPath, makeCurrent } from "../../api/charts";
import { sendJson } from "../../api/http";
import { text } from "../../text/text";
import { ChartList } from "../library/chart_list";
import { IconButton } from "../parts/icon";
import { showFailure } from "../parts/toasts";

function remove(entry: ChartEntry): void {
  const t = text.peek();
  if (!confirm(t.confirmDelete(`${entry.name || t.untitled} (${t.revision(entry.revision)})`)))
    return;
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
      <IconButton icon="trash" label={t.delete} onClick={() => remove(entry)} />
    </>
  );
  return <ChartList actions={actions} whenEmpty={<p class="note">{t.noChart}</p>} />;
}
