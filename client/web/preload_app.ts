import type { Plugin } from "vite";

/** Has the page fetch the app beside src/boot.ts, and not only once that imports it. */
export const preloadApp: Plugin = {
  name: "preload-app",
  transformIndexHtml: (_, { chunk }) =>
    chunk?.dynamicImports.map((file) => ({
      tag: "link",
      attrs: { rel: "modulepreload", href: `/app/${file}` },
      injectTo: "head",
    })),
};
