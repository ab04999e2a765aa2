import { readdirSync, readFileSync } from "node:fs";
import type { Plugin } from "vite";

type Lock = { packages: Record<string, { version: string; license?: string; dev?: boolean }> };

function noticeOf(folder: string, { version, license }: Lock["packages"][string]): string {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  const { author } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8")) as {
    author?: string;
  };
  const terms = file ? readFileSync(`${folder}/${file}`, "utf8") : `Copyright ${author}\n`;
  return `== ${folder.replace("node_modules/", "")} ${version} (${license}) ==\n\n${terms}`;
}

/** Adds licences.txt, with the notices that the bundled libraries and the font ask to go with them. */
export const licences: Plugin = {
  name: "licences",
  generateBundle() {
    const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8")) as Lock;
    const bundled = Object.entries(packages).filter(([folder, { dev }]) => folder !== "" && !dev);
    const source = bundled.map(([folder, facts]) => noticeOf(folder, facts)).join("\n");
    this.emitFile({ type: "asset", fileName: "licences.txt", source });
  },
};
