export type Query = Record<string, string | number | undefined>;

/** A full address on this server, with the page's own guest code. */
export function address(path: string, query: Query = {}): string {
  const url = new URL(path, location.href);
  const code = new URLSearchParams(location.search).get("code");
  for (const [key, value] of Object.entries({ ...query, code })) {
    if (value !== undefined && value !== null && value !== "")
      url.searchParams.set(key, `${value}`);
  }
  return url.href;
}

export const blobAddress = (file: { sha256: string }): string =>
  address(`/api/v1/blobs/${file.sha256}`);

export const roomName = (): string => new URLSearchParams(location.search).get("room") ?? "main";
