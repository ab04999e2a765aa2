// The library's part of docs/http.md.

import { address, failureOf, getJson, sendJson, unreachable } from "./http";

export const SEVERITIES = ["error", "warning", "hint"] as const;
export type Severity = (typeof SEVERITIES)[number];

export interface ChartFacts {
  name: string;
  format: string;
  speed_model: string;
  offset_seconds: number;
  lines: number;
  notes: number;
  music_seconds: number | null;
}

export interface PackageFile {
  name: string;
  sha256: string;
}

export interface ChartEntry {
  id: string;
  series: string;
  revision: number;
  source: "upload" | "watch" | "follow" | "demo";
  pinned: boolean;
  uploaded_at: string;
  size: number;
  name: string;
  level: string;
  charter: string;
  composer: string;
  chart: ChartFacts;
  counts: Record<Severity, number>;
  music: PackageFile | null;
  cover: PackageFile | null;
}

export interface ChartDetails extends ChartEntry {
  files: PackageFile[];
}

export interface ChartPage {
  charts: ChartEntry[];
  current: string | null;
  next: string | number | null;
}

export interface Finding {
  rule: string;
  severity: Severity;
  message: string;
  fix?: string | null;
  file?: string | null;
  line?: number | null;
  beat?: string | null;
  /** Of the chart, without the offset. */
  seconds?: number | null;
  text_line?: number | null;
}

export interface Report {
  ok: boolean;
  id: string;
  counts: Record<Severity, number>;
  findings: Finding[];
  omitted: Record<string, number>;
}

export interface FloorTable {
  lines: { index: number; t: number[]; c: number[][]; notes: { time: number[] } }[];
}

export interface ServerFacts {
  host: boolean;
  can_upload: boolean;
  urls: string[];
}

export const chartPath = (id: string): string => `/api/v1/charts/${encodeURIComponent(id)}`;
export const blobAddress = (file: PackageFile): string => address(`/api/v1/blobs/${file.sha256}`);
export const getChart = (id: string): Promise<ChartDetails> => getJson(chartPath(id));
export const makeCurrent = (id: string): Promise<void> =>
  sendJson("PUT", chartPath("current"), { id });

/** Gives the report also of a package that is refused for its errors. Only XHR tells progress. */
export function uploadPackage(
  file: File,
  language: string,
  onProgress: (share: number) => void,
): Promise<Report> {
  return new Promise((resolve, reject) => {
    const xhr = new XMLHttpRequest();
    xhr.open("PUT", address("/test.pez", { lang: language }));
    xhr.setRequestHeader("Content-Type", "application/octet-stream");
    xhr.upload.onprogress = ({ loaded, total }) => onProgress(loaded / Math.max(total, 1));
    xhr.onerror = xhr.onabort = () => reject(unreachable());
    xhr.onload = () => {
      const hasReport = [200, 201, 422].includes(xhr.status) && xhr.responseText.includes('"ok"');
      if (hasReport) resolve(JSON.parse(xhr.responseText) as Report);
      else reject(failureOf(xhr.status, xhr.responseText));
    };
    xhr.send(file);
  });
}
