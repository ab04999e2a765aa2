import { signal } from "@preact/signals";
import { address, ApiFailure, unreachable } from "../api/http";
import { remembered } from "../settings";
import { SyncedClock } from "../time/synced_clock";
import { OPENING_SEGMENT, type Timeline, updated } from "../time/timeline";
import type { Pong, Role, Roster, ServerMessage, Status } from "./messages";
import { RoomSocket } from "./room_socket";
import type { Control } from "./messages";
import type { Transport } from "./transport";

const SILENCE_MS = 3000;
/** A page that was busy for seconds has not read its pongs yet, so time alone proves nothing. */
const UNANSWERED_PINGS = 6;
const STATUS_INTERVAL_MS = 1000;

export type Link = { state: "offline" | "syncing" } | { state: "synced"; errorBoundUs: number };

/** How coarsely performance.now() reads: 1 ms in Safari and Firefox, 0.1 ms in Chrome. */
function timerStepUs(): number {
  const readings = Array.from({ length: 20 }, () => performance.now());
  return readings.every((ms) => Math.abs(ms - Math.round(ms)) < 1e-3) ? 1000 : 100;
}

/** This page's connection to a room: its clock, its timeline and its members. */
export class Room implements Transport {
  readonly timeline = signal<Timeline>({ epoch: "", sequence: 0, segments: [OPENING_SEGMENT] });
  readonly roster = signal<Roster | undefined>(undefined);
  readonly link = signal<Link>({ state: "offline" });
  readonly memberId = signal<string | undefined>(undefined);
  /** Goes up whenever the library is worth reading again. */
  readonly libraryVersion = signal(0);
  readonly path: string;

  private readonly socket: RoomSocket;
  private readonly rejoinKey;
  private clock = new SyncedClock(timerStepUs());
  private hello: { name: string; role: Role } | undefined;
  private status: Status = {};
  private statusSentAt = -Infinity;
  private pingTimer: number | undefined;
  private pingId = 0;
  private unanswered = { count: 0, since: 0 };
  private hasConnected = false;

  constructor(
    readonly name: string,
    private readonly onRefusal: (failure: ApiFailure) => void,
  ) {
    this.path = `/api/v1/rooms/${encodeURIComponent(name)}`;
    this.rejoinKey = remembered(`rejoin.${name}`, "", undefined, "sessionStorage");
    this.socket = new RoomSocket(address(`${this.path}/ws`).replace(/^http/, "ws"), {
      onOpen: () => this.onOpen(),
      onMessage: (message) => this.onMessage(message),
      onLost: () => (this.link.value = { state: "offline" }),
    });
    document.addEventListener("visibilitychange", () => this.onVisibilityChange());
    window.addEventListener("online", () => this.connect());
  }

  /** Also call it after logging in, since a socket keeps the rights that it began with. */
  connect(): void {
    this.socket.connect();
  }

  clockUs(localMs: number): number | undefined {
    return this.clock.now(Math.round(localMs * 1000));
  }

  control(command: Control): void {
    if (!this.socket.send({ type: "control", ...command })) this.onRefusal(unreachable());
  }

  /** Becomes a member, or changes this member's name or role. */
  join(name: string, role: Role): void {
    this.hello = { name, role };
    this.socket.send({ type: "hello", ...this.hello, rejoin_key: this.rejoinKey.peek() });
  }

  /** A change of state or chart goes out at once, and the rest within a second. */
  report(status: Status): void {
    const before = this.status;
    this.status = { ...before, ...status };
    if (this.status.state !== before.state || this.status.chart !== before.chart) this.sendStatus();
  }

  private onOpen(): void {
    if (this.hasConnected) this.libraryVersion.value++;
    this.hasConnected = true;
    if (this.hello) this.join(this.hello.name, this.hello.role);
    this.resync();
  }

  private onVisibilityChange(): void {
    if (this.socket.isOpen) {
      if (document.hidden) this.sendStatus();
      else this.resync();
    } else if (!document.hidden) {
      this.connect();
    }
  }

  /** performance.now() stops while a phone sleeps, so the estimate may be far off. */
  private resync(): void {
    this.link.value = { state: "syncing" };
    this.unanswered.count = 0;
    this.clock.hurry();
    this.ping();
    this.sendStatus();
  }

  private ping(): void {
    clearTimeout(this.pingTimer);
    if (!this.socket.isOpen) return;
    const now = performance.now();
    const { unanswered } = this;
    if (unanswered.count++ === 0) unanswered.since = now;
    if (unanswered.count > UNANSWERED_PINGS && now - unanswered.since > SILENCE_MS) {
      return this.connect();
    }
    this.socket.send({ type: "ping", id: this.pingId++, client_us: Math.round(now * 1000) });
    if (now - this.statusSentAt >= STATUS_INTERVAL_MS) this.sendStatus();
    this.pingTimer = window.setTimeout(() => this.ping(), this.clock.nextProbeDelay() / 1000);
  }

  private sendStatus(): void {
    if (!this.hello) return;
    this.statusSentAt = performance.now();
    const link = this.link.peek();
    this.socket.send({
      type: "status",
      ...this.status,
      ...(document.hidden && { state: "away" }),
      ...(link.state === "synced" && {
        rtt_us: this.clock.roundTrip(),
        error_bound_us: link.errorBoundUs,
      }),
    });
  }

  private onMessage(message: ServerMessage): void {
    switch (message.type) {
      case "pong":
        return this.onPong(message);
      case "timeline":
        return this.onTimeline(message);
      case "members":
        this.roster.value = message;
        return;
      case "welcome":
        this.rejoinKey.value = message.rejoin_key;
        this.memberId.value = message.member;
        return;
      case "library":
        this.libraryVersion.value++;
        return;
      case "error":
        return this.onRefusal(new ApiFailure(message.status, message.code, message.message));
    }
  }

  private onPong({ client_us: sent, received_us: received, sent_us: answered }: Pong): void {
    const returned = Math.round(performance.now() * 1000);
    this.unanswered.count = 0;
    if (this.clock.add({ sent, received, answered, returned }) === "ignored") return;
    const errorBoundUs = this.clock.errorBound(returned);
    this.link.value = { state: "synced", errorBoundUs };
  }

  private onTimeline(newer: Timeline): void {
    const known = this.timeline.peek();
    if (newer.epoch !== known.epoch) this.clock = new SyncedClock(timerStepUs());
    this.timeline.value = updated(known, newer, this.clockUs(performance.now()) ?? Infinity);
  }
}
