import type { Browser, Page } from "@playwright/test";
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { PHONE_OPTIONS } from "../support/fixtures";

const BITS_A_SECOND = 30e6;
/** Connections take turns in pieces of this size, about 3 ms of the link. */
const PIECE_BYTES = 12_000;

export const transferMs = (bytes: number): number => (1000 * 8 * bytes) / BITS_A_SECOND;

/** A proxy on loopback through which all that the server sends shares 30 Mbit/s. */
export class Link {
  /** What has gone to the browser, with headers and WebSocket messages. */
  bytes = 0;
  private freeAtMs = 0;
  private readonly sockets = new Set<Socket>();
  private readonly server = createServer((browser) => this.serve(browser));

  private constructor(private readonly target: URL) {}

  static async to(origin: string): Promise<Link> {
    const link = new Link(new URL(origin));
    await once(link.server.listen(0, "127.0.0.1"), "listening");
    return link;
  }

  /** A blank page with an empty cache, at this end of the link. */
  async phone(browser: Browser): Promise<Page> {
    const { port } = this.server.address() as AddressInfo;
    const baseURL = `http://${this.target.hostname}:${port}`;
    return browser.newPage({ ...PHONE_OPTIONS, baseURL, locale: "en" });
  }

  close(): void {
    this.server.close();
    for (const socket of this.sockets) socket.destroy();
  }

  private serve(browser: Socket): void {
    const server = connect(Number(this.target.port), "127.0.0.1");
    for (const socket of [browser, server]) {
      this.sockets.add(socket.setNoDelay());
      socket.on("error", () => [browser, server].forEach((either) => either.destroy()));
    }
    browser.pipe(server);
    this.carry(server, browser).catch(() => browser.destroy());
  }

  private async carry(server: Socket, browser: Socket): Promise<void> {
    for await (const chunk of server as AsyncIterable<Buffer>) {
      for (let at = 0; at < chunk.length; at += PIECE_BYTES) {
        const piece = chunk.subarray(at, at + PIECE_BYTES);
        await this.takeTurn(piece.length);
        browser.write(piece);
      }
    }
    browser.end();
  }

  private async takeTurn(bytes: number): Promise<void> {
    // A timer fires late, and up to one piece's time is made up for that.
    const startMs = Math.max(this.freeAtMs, performance.now() - transferMs(PIECE_BYTES));
    this.freeAtMs = startMs + transferMs(bytes);
    const waitMs = this.freeAtMs - performance.now();
    if (waitMs > 0) await new Promise((resolve) => setTimeout(resolve, waitMs));
    this.bytes += bytes;
  }
}
