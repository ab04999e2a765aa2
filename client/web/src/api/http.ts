import { settings } from "../settings";
import { address, type Query } from "./address";
import { takeHeadStart } from "./head_start";
import type { ErrorReply } from "./schema";

export { address, type Query };

const TEMPORARY_STATUSES = [0, 429, 502, 503, 504];
const FINAL_STATUSES = [401, 403, 404];
const RANDOM_ID_BYTES = 12;

/** A request that failed. `status` is 0 when the server could not be reached. */
export class ApiFailure extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }

  /** Whether the same request may well work a little later. */
  get isTemporary(): boolean {
    return TEMPORARY_STATUSES.includes(this.status);
  }

  /** Whether the server has refused for good, so that asking again is of no use. */
  get isFinal(): boolean {
    return FINAL_STATUSES.includes(this.status);
  }
}

export const isTemporary = (failure: unknown): boolean =>
  failure instanceof ApiFailure && failure.isTemporary;

export const unreachable = (): ApiFailure => new ApiFailure(0, "unreachable", "no connection");

/** A proxy's own error page has no `reply`, or one of another shape. */
export function failureOf(status: number, reply: Partial<ErrorReply> | null): ApiFailure {
  const error = reply?.error;
  return new ApiFailure(status, error?.code ?? "http", error?.message ?? `HTTP ${status}`);
}

/** As address(), and the server's messages come in the page's language. */
export function localizedAddress(path: string, query: Query = {}): string {
  return address(path, { ...query, lang: settings.language.peek() });
}

async function request(url: string, init?: RequestInit): Promise<Response> {
  const answer = takeHeadStart(url, init?.signal) ?? fetch(url, init);
  const response = await answer.catch(() => Promise.reject(unreachable()));
  if (response.ok) return response;
  throw failureOf(response.status, (await response.json().catch(() => null)) as ErrorReply | null);
}

export async function getJson<T>(path: string, query?: Query): Promise<T> {
  return (await (await request(localizedAddress(path, query))).json()) as T;
}

/** A POST that has no body. */
export async function postJson<T>(path: string): Promise<T> {
  return (await (await request(localizedAddress(path), { method: "POST" })).json()) as T;
}

export async function sendJson(method: string, path: string, body?: unknown): Promise<void> {
  const headers = { "Content-Type": "application/json" };
  await request(localizedAddress(path), { method, headers, body: JSON.stringify(body) });
}

export interface Download {
  /** Gets the share that has arrived, if the server says how much there is. */
  onProgress?: (share: number) => void;
  /** Ends the download, which then fails as if the connection were lost. */
  stop?: AbortSignal;
}

export async function getBytes(url: string, download: Download = {}): Promise<ArrayBuffer> {
  const { onProgress, stop } = download;
  // The language goes in a header, since in the address it would make the browser cache a file twice.
  const headers = { "Accept-Language": settings.language.peek() };
  return readBody(await request(url, { headers, signal: stop }), onProgress).catch(() =>
    Promise.reject(unreachable()),
  );
}

async function readBody(
  response: Response,
  onProgress?: (share: number) => void,
): Promise<ArrayBuffer> {
  const total = Number(response.headers.get("Content-Length"));
  if (!onProgress || !total || !response.body) return response.arrayBuffer();
  const reader = response.body.getReader();
  const parts: Uint8Array[] = [];
  let received = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    parts.push(part.value);
    received += part.value.length;
    onProgress(Math.min(received / total, 1));
  }
  // A Blob would join them in another process, which takes up to 0.1 s while a page starts.
  const whole = new Uint8Array(received);
  let start = 0;
  for (const part of parts) {
    whole.set(part, start);
    start += part.length;
  }
  return whole.buffer;
}

/** For runs and marks. Plain http has no crypto.randomUUID. */
export function randomId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(RANDOM_ID_BYTES));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
