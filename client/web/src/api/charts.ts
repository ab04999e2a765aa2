// The library's part of docs/http.md.

import { address, failureOf, getJson, localizedAddress, sendJson, unreachable } from "./http";
import type { ErrorReply, Reply, RequestBody, Schemas } from "./schema";

export { blobAddress } from "./address";

export type Finding = Schemas["Finding"];
export type Severity = Finding["severity"];
export const SEVERITIES: Severity[] = ["error", "warning", "hint"];
export type Report = Schemas["Report"];

/** A chart as a list has it, without its files. */
export type ChartEntry = Omit<Schemas["Chart"], "files">;
export type ChartDetails = Required<Schemas["Chart"]>;
export type PackageFile = NonNullable<ChartEntry["music"]>;
export type CoverSize = "small" | "large";
export type ChartPage = Reply<"/api/v1/charts">;
export type FloorTable = Reply<"/api/v1/charts/{id}/floor">;
export type ServerFacts = Reply<"/api/v1/server">;

export const chartPath = (id: string): string => `/api/v1/charts/${encodeURIComponent(id)}`;
/** The server's thumbnail of a picture. A small one does for a row of a list, and for a blur. */
export const coverAddress = (file: PackageFile, size: CoverSize): string =>
  address(`/app/covers/${file.sha256}`, { size });
export const getChart = (id: string): Promise<ChartDetails> => getJson(chartPath(id));

export async function getCurrentId(): Promise<string | null> {
  return (await getJson<ChartPage>("/api/v1/charts", { limit: 1 })).current;
}

export function makeCurrent(id: string): Promise<void> {
  const body: RequestBody<"put", "/api/v1/charts/current"> = { id };
  return sendJson("PUT", chartPath("current"), body);
}

export function setPinned(id: string, pinned: boolean): Promise<void> {
  const body: RequestBody<"patch", "/api/v1/charts/{id}"> = { pinned };
  return sendJson("PATCH", chartPath(id), body);
}

/**
 * Gives the report also of a package that is refused for its errors. `onProgress` gets 1 when all
 * is sent. From then on `stop` is ignored, since the server goes on whether it is heard or not.
 */
export function uploadPackage(
  file: Blob,
  onProgress: (share: number) => void,
  stop: AbortSignal,
): Promise<Report> {
  return new Promise((resolve, reject) => {
    // Only XHR tells progress.
    const xhr = new XMLHttpRequest();
    xhr.open("PUT", localizedAddress("/test.pez"));
    xhr.setRequestHeader("Content-Type", "application/octet-stream");
    xhr.responseType = "json";
    xhr.upload.onprogress = ({ loaded, total }) => onProgress(loaded / Math.max(total, 1));
    const abort = (): void => xhr.abort();
    stop.addEventListener("abort", abort);
    xhr.upload.onload = () => {
      stop.removeEventListener("abort", abort);
      onProgress(1);
    };
    xhr.onerror = xhr.onabort = () => reject(unreachable());
    xhr.onload = () => {
      const reply = xhr.response as Report | ErrorReply | null;
      if (reply && "ok" in reply) resolve(reply);
      else reject(failureOf(xhr.status, reply));
    };
    xhr.send(file);
  });
}
