import { expect } from "@playwright/test";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";

export interface Speaker {
  /** What a browser needs in its environment to play on it. */
  env: Record<string, string>;
  stop(): Promise<void>;
}

/** A sound server with no device behind it. Without one, Firefox never starts its audio clock. */
export async function startSpeaker(
  folder: string,
  modules = ["module-null-sink"],
  launcher: string[] = [],
): Promise<Speaker> {
  const socket = join(folder, "pulse-socket");
  const [program, ...words] = [...launcher, "pulseaudio"];
  const server = spawn(
    program,
    [
      ...words,
      ...["-n", "--exit-idle-time=-1", "--use-pid-file=no"],
      ...modules.map((module) => `--load=${module}`),
      `--load=module-native-protocol-unix auth-anonymous=1 socket=${socket}`,
    ],
    { env: { ...process.env, HOME: folder, XDG_RUNTIME_DIR: folder }, stdio: "ignore" },
  );
  await expect.poll(() => existsSync(socket), "the sound server listens").toBe(true);
  return {
    env: { PULSE_SERVER: `unix:${socket}` },
    async stop() {
      if (server.kill()) await once(server, "exit");
    },
  };
}
