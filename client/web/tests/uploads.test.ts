import { unzipSync } from "fflate";
// Node 18 has no global File.
import { File } from "node:buffer";
import { expect, test, vi } from "vitest";
import type { Report } from "../src/api/charts";
import { type Dropped, FOLDER_LIMITS, packageOf } from "../src/ui/desk/dropped";
import { Uploads } from "../src/ui/desk/uploads";

const file = (name: string): File => new File([name], name);

type Tree = { [name: string]: Blob | Tree };

/** A folder as a drop gives it, which lists one entry at a time. */
function folder(tree: Tree, name = "folder"): Dropped {
  const entries = Object.entries(tree).map(([name, inner]) =>
    inner instanceof Blob
      ? { name, isDirectory: false, file: (give: (file: Blob) => void) => give(inner) }
      : folder(inner, name),
  );
  const createReader = () => {
    const left = [...entries];
    return { readEntries: (give: (entries: unknown[]) => void) => give(left.splice(0, 1)) };
  };
  return { name, isDirectory: true, createReader } as unknown as Dropped;
}

/** Uploads whose requests the test ends by hand. Like a real one, a stop ends one that is unsent. */
function heldUploads() {
  const requests: { stop: AbortSignal; sendAll(): void; answer(id: string): void }[] = [];
  const uploads = new Uploads(
    (_, onProgress, stop) =>
      new Promise((resolve, reject) => {
        stop.onabort = reject;
        const sendAll = (): void => {
          stop.onabort = null;
          onProgress(1);
        };
        requests.push({ stop, sendAll, answer: (id) => resolve({ id } as Report) });
      }),
  );
  const request = async (index: number) => {
    await vi.waitUntil(() => requests.length > index, { interval: 1 });
    return requests[index];
  };
  return { uploads, requests, request };
}

test("a later drop stops an earlier one that is still being sent", async () => {
  const { uploads, request } = heldUploads();
  void uploads.start(file("slow.pez"));
  const slow = await request(0);
  const ended = uploads.start(file("later.pez"));
  expect(slow.stop.aborted).toBe(true);
  (await request(1)).answer("later");
  await ended;
  expect(uploads.latest.value).toMatchObject({ step: "answered", report: { id: "later" } });
});

test("a later drop waits for the check of an earlier one, so that it becomes current last", async () => {
  const { uploads, requests, request } = heldUploads();
  const slowEnded = uploads.start(file("slow.pez"));
  (await request(0)).sendAll();
  void uploads.start(file("skipped.pez"));
  const ended = uploads.start(file("later.pez"));
  await vi.waitUntil(() => uploads.latest.value?.step === "sending", { interval: 1 });
  expect(requests).toHaveLength(1);

  requests[0].answer("slow");
  await slowEnded;
  expect(uploads.latest.value).toMatchObject({ dropped: { name: "later.pez" }, step: "sending" });
  (await request(1)).answer("later");
  await ended;
  expect(requests).toHaveLength(2);
  expect(uploads.latest.value).toMatchObject({ report: { id: "later" } });
});

test("a cancelled drop leaves no message", async () => {
  const { uploads, request } = heldUploads();
  const ended = uploads.start(file("slow.pez"));
  await request(0);
  uploads.cancel();
  await ended;
  expect(uploads.latest.value).toBeUndefined();
});

const bytesOf = async (dropped: Dropped): Promise<Uint8Array> =>
  new Uint8Array(await (await packageOf(dropped, new AbortController().signal)).arrayBuffer());

test("a folder is zipped without autosaves, and the same files give the same bytes", async () => {
  const music = Uint8Array.from({ length: 1_200_000 }, (_, i) => i % 251);
  const kept = { "music.ogg": new Blob([music]), 贴图: { "线.png": new Blob([]) } };
  const bytes = await bytesOf(
    folder({
      ...kept,
      "AutoSave_1.json": file("old"),
      ".git": { x: file("x") },
      "a.json": file("a"),
    }),
  );
  const files = unzipSync(bytes);
  expect(Object.keys(files)).toEqual(["a.json", "music.ogg", "贴图/线.png"]);
  expect(Buffer.compare(files["music.ogg"], music)).toBe(0);
  expect(Buffer.compare(await bytesOf(folder({ "a.json": file("a"), ...kept })), bytes)).toBe(0);
});

test("what cannot be sent is blamed on the file or the folder", async () => {
  const huge = Object.defineProperty(file("huge"), "size", { value: FOLDER_LIMITS.bytes + 1 });
  const gone = Object.assign(file("gone"), {
    slice: () => ({ arrayBuffer: () => Promise.reject(new DOMException("", "NotFoundError")) }),
  });
  await expect(bytesOf(folder({ empty: {} }))).rejects.toMatchObject({ reason: "empty" });
  await expect(bytesOf(folder({ huge }))).rejects.toMatchObject({ reason: "tooLarge" });
  await expect(bytesOf(folder({ gone }))).rejects.toMatchObject({ reason: "unreadable" });
  await expect(bytesOf(gone)).rejects.toMatchObject({ reason: "unreadable" });
});
