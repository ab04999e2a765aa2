// The marks that this device has made: those that the server lists, and those on their way to it.

import { signal } from "@preact/signals";
import type { ChartEntry } from "../../api/charts";
import { feedbackVersion, getMarks, type Mark, type MarkDraft, putMark } from "../../api/feedback";
import { deviceId } from "../../device";
import { usePolled } from "../use_fetched";

const REFRESH_MS = 4000;

interface Draft extends MarkDraft {
  series: string;
  /** The feedbackVersion from which the server has it. */
  storedAt: number;
}

export interface OwnMark {
  draft: MarkDraft;
  /** Nothing until the server lists it. */
  listed?: Mark;
}

const drafts = signal<Draft[]>([]);

export async function addMark(mark: MarkDraft, series: string): Promise<void> {
  const draft = { ...mark, series, storedAt: Infinity };
  drafts.value = [...drafts.peek(), draft];
  try {
    await putMark(mark);
  } finally {
    draft.storedAt = feedbackVersion.peek();
  }
}

/** Those on any revision of the chart, the latest in the song first. */
export function useOwnMarks({ id, series }: ChartEntry): OwnMark[] {
  const version = feedbackVersion.value;
  const getOwn = async (): Promise<{ version: number; marks: Mark[] }> => ({
    version,
    marks: (await getMarks(id)).filter(({ device }) => device === deviceId),
  });
  const list = usePolled(series, getOwn, REFRESH_MS, [id, version]).value;
  const listed = list?.marks ?? [];
  // A stored draft that a later list lacks has been deleted by the host.
  const unlisted = drafts.value.filter(
    (draft) =>
      draft.series === series &&
      draft.storedAt > (list?.version ?? -1) &&
      !listed.some(({ mark }) => mark === draft.mark),
  );
  const all: OwnMark[] = [
    ...listed.map((mark) => ({ draft: mark, listed: mark })),
    ...unlisted.map((draft) => ({ draft })),
  ];
  return all.sort(
    ({ draft: a }, { draft: b }) => b.position - a.position || a.mark.localeCompare(b.mark),
  );
}
