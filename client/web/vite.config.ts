import { defineConfig } from "vitest/config";
import { licences } from "./licences";
import { preloadApp } from "./preload_app";

export default defineConfig({
  base: "/app/",
  plugins: [licences, preloadApp],
  build: {
    target: ["es2022", "safari15.4", "chrome93", "firefox98"],
    // The Content-Security-Policy allows no data: address for a font or a picture.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    emptyOutDir: true,
  },
  // `npm run dev` serves the app from source, and passes the rest on to a chartd on this machine.
  server: {
    proxy: {
      "^/(api/|test.pez|app/(tables|sounds|excerpts|covers|rooms)/)": {
        target: "http://127.0.0.1:8080",
        ws: true,
      },
    },
  },
  test: { include: ["tests/**/*.test.ts"], testTimeout: 60_000, maxWorkers: 1 },
});
