// A series' marks, their answers, and the findings that the host has dismissed.

import { signal } from "@preact/signals";
import { sender } from "../device";
import { chartPath, type Finding } from "./charts";
import { getJson, randomId, sendJson } from "./http";
import { postDurably } from "./outbox";
import type { Reply, RequestBody, Schemas } from "./schema";

type MarksPath = "/api/v1/charts/{id}/marks";

export type Mark = Schemas["Mark"];
export type Answer = Mark["answers"][number];
export type Dismissal = Schemas["Dismissal"];
/** What is needed to make a mark, or to set its comment. */
export type MarkDraft = Pick<Mark, "mark" | "chart" | "position" | "comment">;

export const LONGEST_COMMENT = 500;

/** Goes up whenever the server has taken a change from this page. */
export const feedbackVersion = signal(0);

async function changing(request: Promise<void>): Promise<void> {
  await request;
  feedbackVersion.value++;
}

const marksPath = (chart: string): string => `${chartPath(chart)}/marks`;
const dismissedPath = (chart: string): string => `${chartPath(chart)}/dismissed`;

/** Those of the whole series, placed in this revision. */
export async function getMarks(chart: string): Promise<Mark[]> {
  return (await getJson<Reply<MarksPath>>(marksPath(chart))).marks;
}

export function putMark(
  { chart, mark, position, comment }: MarkDraft,
  from = sender(),
): Promise<void> {
  const body: RequestBody<"post", MarksPath> = { ...from, mark, position, comment };
  return changing(postDurably(marksPath(chart), body));
}

export function answerMark({ chart, mark }: Mark, comment: string, from = sender()): Promise<void> {
  const body: RequestBody<"post", "/api/v1/charts/{id}/answers"> = {
    ...from,
    mark,
    answer: randomId(),
    comment,
  };
  return changing(postDurably(`${chartPath(chart)}/answers`, body));
}

export function setResolved({ chart, mark }: Mark, resolved: boolean): Promise<void> {
  const body: RequestBody<"patch", MarksPath> = { mark, resolved };
  return changing(sendJson("PATCH", marksPath(chart), body));
}

/** With an answer, only that is deleted. */
export function deleteMark({ chart, mark }: Mark, only?: Answer): Promise<void> {
  const body: RequestBody<"delete", MarksPath> = { mark, answer: only?.answer };
  return changing(sendJson("DELETE", marksPath(chart), body));
}

export async function getDismissed(chart: string): Promise<Dismissal[]> {
  return (await getJson<Reply<"/api/v1/charts/{id}/dismissed">>(dismissedPath(chart))).dismissed;
}

/** `chart` is the revision that the finding is of. */
export function setDismissed(chart: string, finding: Finding, dismissed: boolean): Promise<void> {
  return changing(sendJson(dismissed ? "POST" : "DELETE", dismissedPath(chart), finding));
}

export function isDismissed(finding: Finding, dismissals: readonly Dismissal[]): boolean {
  const place = finding.line === undefined ? (["file", "pointer"] as const) : [];
  const keys = ["rule", "line", "layer", "beat", ...place] as const;
  return dismissals.some((one) => keys.every((key) => (one[key] ?? "") === (finding[key] ?? "")));
}
