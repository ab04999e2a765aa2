import type { ServerMessage } from "./messages";

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
const CONNECT_TIMEOUT_MS = 8000;

export interface SocketListener {
  onOpen(): void;
  onMessage(message: ServerMessage): void;
  onLost(): void;
}

/** A WebSocket that comes back by itself, with back-off. */
export class RoomSocket {
  private socket: WebSocket | undefined;
  private retryMs = FIRST_RETRY_MS;
  private timer: number | undefined;

  constructor(
    private readonly url: string,
    private readonly listener: SocketListener,
  ) {}

  get isOpen(): boolean {
    return this.socket?.readyState === WebSocket.OPEN;
  }

  /** Drops the connection, if there is one, and makes a new one now. */
  connect(): void {
    this.drop();
    const socket = (this.socket = new WebSocket(this.url));
    this.timer = window.setTimeout(() => this.connect(), CONNECT_TIMEOUT_MS);
    socket.onopen = () => {
      clearTimeout(this.timer);
      this.listener.onOpen();
    };
    socket.onmessage = ({ data }: MessageEvent<string>) => {
      const message = JSON.parse(data) as ServerMessage;
      if (message.type === "pong") this.retryMs = FIRST_RETRY_MS;
      this.listener.onMessage(message);
    };
    socket.onclose = () => {
      this.drop();
      // The spread keeps a roomful of phones from all coming back in one instant.
      this.timer = window.setTimeout(() => this.connect(), this.retryMs * (0.5 + Math.random()));
      this.retryMs = Math.min(2 * this.retryMs, LONGEST_RETRY_MS);
    };
  }

  /** False if there is no connection. Nothing is queued: a late command would surprise. */
  send(message: object): boolean {
    if (this.isOpen) this.socket?.send(JSON.stringify(message));
    return this.isOpen;
  }

  private drop(): void {
    clearTimeout(this.timer);
    const { socket } = this;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    this.socket = undefined;
    this.listener.onLost();
  }
}
