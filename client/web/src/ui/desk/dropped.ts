// Turns what was dropped or chosen into the bytes of a package.

import { Zip, ZipDeflate } from "fflate";

/** More is not one chart's folder, and would fill the browser's memory. */
export const FOLDER_LIMITS = { files: 10_000, bytes: 512 * 2 ** 20 };
/** Hidden files and RPE's autosaves, which a watched folder leaves out too. */
const LEFT_OUT = /^(\.|autosave)/i;
const COMPRESSED_ALREADY = /\.(mp3|ogg|opus|flac|m4a|mp4|webm|png|jpe?g|gif|webp)$/i;
/** Compressing this much at a time leaves the page responsive. */
const SLICE_BYTES = 2 ** 19;
/** With a fixed date and order, the same files give the same package, and so no new revision. */
const FILE_DATE = new Date(2020, 0, 1);

export type Dropped = File | FileSystemDirectoryEntry;

/** What was dropped cannot be sent. The network has no part in that. */
export class DropFailure extends Error {
  constructor(readonly reason: "unreadable" | "empty" | "tooLarge") {
    super(reason);
  }
}

async function* entriesOf(folder: FileSystemDirectoryEntry): AsyncGenerator<FileSystemEntry> {
  const reader = folder.createReader();
  for (;;) {
    // Chrome gives at most 100 at a time.
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (entries.length === 0) return;
    yield* entries;
  }
}

/** Each file below `folder`, with its path from there. */
async function* filesOf(
  folder: FileSystemDirectoryEntry,
  prefix = "",
): AsyncGenerator<{ path: string; file: File }> {
  for await (const entry of entriesOf(folder)) {
    if (LEFT_OUT.test(entry.name)) continue;
    const path = prefix + entry.name;
    if (entry.isDirectory) {
      yield* filesOf(entry as FileSystemDirectoryEntry, `${path}/`);
    } else {
      const file = await new Promise<File>((resolve, reject) =>
        (entry as FileSystemFileEntry).file(resolve, reject),
      );
      yield { path, file };
    }
  }
}

async function zipFolder(folder: FileSystemDirectoryEntry, stop: AbortSignal): Promise<Blob> {
  const files = [];
  let bytes = 0;
  for await (const found of filesOf(folder)) {
    if (stop.aborted) throw new Error("cancelled");
    files.push(found);
    bytes += found.file.size;
    if (files.length > FOLDER_LIMITS.files || bytes > FOLDER_LIMITS.bytes)
      throw new DropFailure("tooLarge");
  }
  if (files.length === 0) throw new DropFailure("empty");

  const parts: BlobPart[] = [];
  const zip = new Zip((failure, part) => {
    if (failure) throw failure;
    parts.push(part as BlobPart);
  });
  for (const { path, file } of files.sort((a, b) => (a.path < b.path ? -1 : 1))) {
    const entry = new ZipDeflate(path, { level: COMPRESSED_ALREADY.test(path) ? 0 : 1 });
    entry.mtime = FILE_DATE;
    zip.add(entry);
    for (let at = 0; at < file.size; at += SLICE_BYTES) {
      entry.push(new Uint8Array(await file.slice(at, at + SLICE_BYTES).arrayBuffer()));
      if (stop.aborted) throw new Error("cancelled");
    }
    entry.push(new Uint8Array(), true);
  }
  zip.end();
  return new Blob(parts);
}

/** A folder is zipped. Throws a DropFailure. */
export async function packageOf(dropped: Dropped, stop: AbortSignal): Promise<Blob> {
  try {
    if (!(dropped instanceof Blob)) return await zipFolder(dropped, stop);
    // An upload of a file that cannot be read fails just as one without a network does.
    await dropped.slice(0, 1).arrayBuffer();
    return dropped;
  } catch (failure) {
    throw failure instanceof DropFailure ? failure : new DropFailure("unreadable");
  }
}
