import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { HOST_NAME, programPath } from "./places";

export const TOKEN = "token-of-the-browser-tests";

/** A real chartd on loopback. Its `folder` is also its home, where it looks for RPE. */
export class Chartd {
  readonly folder = mkdtempSync(join(tmpdir(), "chartd-browser-"));
  private port = 0;
  private process: ChildProcess | undefined;

  /** Unless it trusts loopback, a browser is a guest to it until it shows the token. */
  constructor(private readonly trustsLoopback = false) {}

  get origin(): string {
    return `http://${HOST_NAME}:${this.port}`;
  }

  /** As the PC itself opens it. Browsers count that as secure, and give it a microphone. */
  get localOrigin(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  /** After stop(), it comes back on the same port with the same data. */
  async start(...flags: string[]): Promise<void> {
    const child = spawn(
      programPath("chartd"),
      [
        ...["--bind", "127.0.0.1", "--port", `${this.port}`, "--allowed-hosts", HOST_NAME],
        ...["--data-dir", join(this.folder, "data"), "--lang", "en", "--mdns=false"],
        `--trust-loopback=${this.trustsLoopback}`,
        ...flags,
      ],
      { env: { ...process.env, CHARTD_TOKEN: TOKEN, HOME: this.folder } },
    );
    this.process = child;
    let output = "";
    this.port = await new Promise((resolve, reject) => {
      const onOutput = (bytes: Buffer): void => {
        const port = /listening on port (\d+)\s/.exec((output += bytes.toString()))?.[1];
        if (port) resolve(Number(port));
      };
      child.stdout.on("data", onOutput);
      child.stderr.on("data", onOutput);
      child.on("error", reject).on("exit", () => reject(new Error(`chartd ended:\n${output}`)));
    });
  }

  async stop(): Promise<void> {
    const child = this.process;
    if (child?.exitCode === null && child.kill()) await once(child, "exit");
  }

  async dispose(): Promise<void> {
    await this.stop();
    rmSync(this.folder, { recursive: true });
  }

  /** A request by the host. It throws unless that succeeds. */
  async fetch(method: string, path: string, body?: object): Promise<Response> {
    const response = await fetch(`${this.localOrigin}${path}`, {
      method,
      headers: { Authorization: `Bearer ${TOKEN}` },
      body: body instanceof Uint8Array ? Buffer.from(body) : JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    return response;
  }

  async json<T>(path: string): Promise<T> {
    return (await this.fetch("GET", path)).json();
  }

  /** Returns the chart's id. */
  async upload(bytes: Uint8Array): Promise<string> {
    return (await (await this.fetch("PUT", "/test.pez", bytes)).json()).id;
  }

  /** Of the current chart. */
  async musicHash(): Promise<string> {
    return (await this.json<{ music: { sha256: string } }>("/api/v1/charts/current")).music.sha256;
  }

  async control(command: object): Promise<void> {
    await this.fetch("POST", "/api/v1/rooms/main/control", command);
  }
}
