import type { ClientMessage, ServerMessage } from "./messages";

const CONNECT_TIMEOUT_MS = 8000;

export interface SocketListener {
  onOpen(): void;
  onMessage(message: ServerMessage): void;
  /** The connection has ended, or could not be made in time. */
  onLost(): void;
}

/** One WebSocket at a time, which carries the room's messages. */
export class RoomSocket {
  private socket: WebSocket | undefined;
  private connectTimer: number | undefined;

  constructor(private readonly listener: SocketListener) {}

  /** Closes the present connection without calling onLost(), and makes a new one. */
  open(url: string): void {
    this.close();
    const socket = new WebSocket(url);
    this.socket = socket;
    const onLost = (): void => {
      this.close();
      this.listener.onLost();
    };
    this.connectTimer = window.setTimeout(onLost, CONNECT_TIMEOUT_MS);
    socket.onclose = onLost;
    socket.onopen = () => {
      clearTimeout(this.connectTimer);
      this.listener.onOpen();
    };
    socket.onmessage = ({ data }: MessageEvent<string>) =>
      this.listener.onMessage(JSON.parse(data) as ServerMessage);
  }

  /** False if there is no connection. Nothing is queued, since a late command would do harm. */
  send(message: ClientMessage): boolean {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify(message));
    return true;
  }

  private close(): void {
    clearTimeout(this.connectTimer);
    const { socket } = this;
    if (!socket) return;
    socket.onopen = null;
    socket.onmessage = null;
    socket.onclose = null;
    socket.close();
    this.socket = undefined;
  }
}
