// The twin of client/lib/room_follower.cpp. tests/vectors/room_follower.json holds the two together.
// Every `now` is in microseconds on this device's clock.

import { SyncedClock } from "../time/synced_clock";
import { OPENING_SEGMENT, type Timeline, updated } from "../time/timeline";
import type { ClientMessage, Pong, Refusal, Role, Roster, ServerMessage, Status } from "./messages";

const STATUS_INTERVAL_US = 1_000_000;
const SILENCE_TIMEOUT_US = 3_000_000;
/** Silence alone proves nothing, since a page that was busy or asleep has not asked. */
const UNANSWERED_PINGS_TO_STALL = 6;
/** A little over two intervals between pings. */
const LIVE_SILENCE_US = 600_000;
const FIRST_RETRY_US = 100_000;
const LONGEST_RETRY_US = 3_000_000;

export interface FollowerState {
  connected: boolean;
  /** Whether the clock estimate is good enough to play. */
  synced: boolean;
  /** This member's public id, once the server has answered the hello. */
  member: string | undefined;
  /** Makes the next hello the same member again. Empty for a new member. */
  rejoinKey: string;
  timeline: Timeline;
  roster: Roster | undefined;
  /** The last refusal on this connection. */
  refusal: Refusal | undefined;
}

/** A client's side of the room protocol, with no socket and no clock of its own. */
export class RoomFollower {
  readonly state: FollowerState = {
    connected: false,
    synced: false,
    member: undefined,
    rejoinKey: "",
    timeline: { epoch: "", sequence: 0, segments: [OPENING_SEGMENT] },
    roster: undefined,
    refusal: undefined,
  };

  private clock: SyncedClock;
  private hello: { name: string; role: Role } | undefined;
  private isHelloDue = false;
  private readonly status: Status = { state: "loading" };
  /** Undefined while the server does not count this connection as a member. */
  private nextStatus: number | undefined;
  private nextPing = 0;
  private lastPingId = 0;
  private lastHeard = 0;
  private unansweredPings = 0;
  private retryCeilingUs = FIRST_RETRY_US;

  /** `timerStepUs` is how coarsely this device's clock reads. */
  constructor(private readonly timerStepUs: number) {
    this.clock = new SyncedClock(timerStepUs);
  }

  /** Becomes a member, or changes this member's name or role. */
  join(name: string, role: Role): void {
    this.hello = { name, role };
    this.isHelloDue = true;
  }

  /** Stops speaking for the member, whom another tab has taken over. join() takes it back. */
  standBy(): void {
    this.hello = undefined;
    this.nextStatus = undefined;
  }

  connected(now: number): void {
    this.state.connected = true;
    this.state.refusal = undefined;
    this.isHelloDue = this.hello !== undefined;
    this.nextStatus = undefined;
    this.resync(now);
  }

  /** Doubts the clock until the next pong, and starts a burst of pings. */
  resync(now: number): void {
    this.state.synced = false;
    this.nextPing = now;
    this.lastHeard = now;
    this.unansweredPings = 0;
    this.clock.hurry();
  }

  /**
   * Returns how many microseconds to wait before the next try. `jitter`, from 0 to 1, spreads out
   * the clients that one fault has cut off together.
   */
  disconnected(jitter: number): number {
    this.state.connected = false;
    const ceiling = this.retryCeilingUs;
    this.retryCeilingUs = Math.min(2 * ceiling, LONGEST_RETRY_US);
    return ceiling * (0.5 + jitter / 2);
  }

  receive(message: ServerMessage, now: number): void {
    this.lastHeard = now;
    this.unansweredPings = 0;
    switch (message.type) {
      case "pong":
        return this.takePong(message, now);
      case "timeline":
        return this.takeTimeline(message, now);
      case "members":
        this.state.roster = message;
        return;
      case "welcome":
        this.state.member = message.member;
        this.state.rejoinKey = message.rejoin_key;
        this.nextStatus = now;
        return;
      case "error":
        return this.takeRefusal(message);
    }
  }

  /** A change of state, chart or tuning is due at once, and the rest within a second. */
  report({ state, chart, score, combo, tuning }: Status): void {
    const { status } = this;
    const before = { ...status };
    status.state = state ?? status.state;
    status.chart = chart ?? status.chart;
    status.score = score ?? status.score;
    status.combo = combo ?? status.combo;
    status.tuning = tuning ?? status.tuning;
    const isNews = (["state", "chart", "tuning"] as const).some(
      (key) => status[key] !== before[key],
    );
    if (isNews && this.nextStatus !== undefined) this.nextStatus = -Infinity;
  }

  /** The messages that are due, in order. */
  takeDue(now: number): ClientMessage[] {
    const due: ClientMessage[] = [];
    if (!this.state.connected) return due;
    if (now >= this.nextPing) {
      due.push({ type: "ping", id: ++this.lastPingId, client_us: now });
      this.unansweredPings++;
      this.nextPing = now + this.clock.nextProbeDelay();
    }
    if (this.hello && this.isHelloDue) {
      due.push({ type: "hello", ...this.hello, rejoin_key: this.state.rejoinKey || undefined });
      this.isHelloDue = false;
    }
    if (this.nextStatus !== undefined && now >= this.nextStatus) {
      due.push({ type: "status", ...this.status, ...this.clockFigures(now) });
      this.nextStatus = now + STATUS_INTERVAL_US;
    }
    return due;
  }

  /** When to call takeDue() again. */
  get nextDue(): number {
    return this.nextPing;
  }

  /** Whether the connection has been silent for so long that it is better to make a new one. */
  isStalled(now: number): boolean {
    return (
      this.state.connected &&
      this.unansweredPings >= UNANSWERED_PINGS_TO_STALL &&
      now - this.lastHeard > SILENCE_TIMEOUT_US
    );
  }

  /** Whether the server has just been heard, so that no change of the timeline can be missing. */
  isLive(now: number): boolean {
    return this.state.connected && now - this.lastHeard < LIVE_SILENCE_US;
  }

  /** The server's time, or nothing before the first pong of an epoch. */
  serverTime(now: number): number | undefined {
    return this.clock.now(now);
  }

  /** The most that serverTime() can be off, in microseconds. */
  errorBound(now: number): number {
    return this.clock.errorBound(now);
  }

  private clockFigures(now: number): Status {
    if (this.serverTime(now) === undefined) return {};
    return { rtt_us: this.clock.roundTrip(), error_bound_us: this.errorBound(now) };
  }

  private takePong(pong: Pong, now: number): void {
    const { client_us: sent, received_us: received, sent_us: answered } = pong;
    this.clock.add({ sent, received, answered, returned: now });
    this.state.synced = this.clock.isReady;
    if (this.state.synced) this.retryCeilingUs = FIRST_RETRY_US;
  }

  private takeTimeline(timeline: Timeline, now: number): void {
    const known = this.state.timeline;
    if (timeline.epoch !== known.epoch) {
      this.clock = new SyncedClock(this.timerStepUs);
      this.state.synced = false;
    }
    // A connection keeps its order, so a lower sequence means that the room was made again.
    const isNewRoom = timeline.sequence < known.sequence;
    const serverNow = this.serverTime(now) ?? Infinity;
    this.state.timeline = isNewRoom ? timeline : updated(known, timeline, serverNow);
  }

  private takeRefusal(refusal: Refusal): void {
    if (refusal.code !== "not-a-member") {
      this.state.refusal = refusal;
    } else if (this.nextStatus !== undefined) {
      // Another connection has joined with this key, as a duplicated tab does. Taking the member
      // back would start a fight, so this one joins as a new member.
      this.state.member = undefined;
      this.state.rejoinKey = "";
      this.nextStatus = undefined;
      this.isHelloDue = true;
    }
  }
}
