import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";

export const HOST_NAME = "chartd.test";
export const SOURCE_DIR = resolve(__dirname, "../../..");
export const BUILD_DIR = process.env.CHARTD_BUILD_DIR ?? join(SOURCE_DIR, "build");
export const CORPUS_DIR = process.env.CHARTD_CORPUS ?? resolve(SOURCE_DIR, "../shared/corpus");
export const HAS_CORPUS = existsSync(join(CORPUS_DIR, "expected.tsv"));

export const programPath = (name: string): string => join(BUILD_DIR, "bin", name);

export function findChromium(): string {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) =>
      ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
    );
  const found = process.env.CHARTD_CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!found) throw new Error("Install chromium, or give its path in CHARTD_CHROMIUM.");
  return found;
}
