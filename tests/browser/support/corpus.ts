import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { packageFiles, zip } from "./packages";
import { CORPUS_DIR } from "./places";

/** Longer than any chart of the corpus. */
const MUSIC_SECONDS = 400;

export function corpusNames(): string[] {
  const rows = readFileSync(join(CORPUS_DIR, "expected.tsv"), "utf8").trim().split("\n");
  return rows.slice(1).map((row) => row.split("\t")[0]);
}

/** A bare chart is given music and a cover, without which it cannot be uploaded. */
export function corpusPackage(name: string): Uint8Array {
  const path = join(CORPUS_DIR, name);
  if (name.startsWith("packages/")) return readFileSync(path);
  if (name.startsWith("charts/")) return zip(packageFiles(readFileSync(path), MUSIC_SECONDS));
  const folder = dirname(path);
  return zip(
    Object.fromEntries(readdirSync(folder).map((file) => [file, readFileSync(join(folder, file))])),
  );
}
