import { defineConfig } from "@playwright/test";
import { join } from "node:path";
import { BUILD_DIR, findChromium, HOST_NAME } from "./support/places";

export default defineConfig({
  outputDir: join(BUILD_DIR, "browser-results"),
  reporter: "list",
  workers: 1,
  // Waits are for conditions, so these are reached only by a failure or a very busy machine.
  timeout: 240_000,
  expect: { timeout: 45_000 },
  projects: [
    { name: "tests", testMatch: "*.spec.ts" },
    { name: "engines", testMatch: "engines/*.engines.ts" },
    { name: "benchmarks", testMatch: "bench/*.bench.ts" },
  ],
  use: {
    actionTimeout: 45_000,
    launchOptions: {
      executablePath: findChromium(),
      args: [
        // localhost is a secure context, which would hide all that a phone on plain http lacks.
        `--host-resolver-rules=MAP ${HOST_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
        "--no-proxy-server",
        "--disable-quic",
        "--enable-unsafe-swiftshader",
      ],
    },
  },
});
