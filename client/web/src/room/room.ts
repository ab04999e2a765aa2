import { batch, signal } from "@preact/signals";
import { ApiFailure, getJson, localizedAddress } from "../api/http";
import { storedValue } from "../storage";
import { Membership } from "./membership";
import type { Control, MemberState, Role, Roster, ServerMessage } from "./messages";
import type { SourceLists, Status, TuningNews } from "./messages";
import type { Playback } from "./playback";
import { RoomFollower } from "./room_follower";
import { RoomSocket } from "./room_socket";

export type Link = { state: "offline" | "syncing" } | { state: "synced"; errorBoundUs: number };

const TIMER_READINGS = 20;
const COARSE_TIMER_STEP_US = 1000;
const FINE_TIMER_STEP_US = 100;

const toUs = (ms: number): number => Math.round(ms * 1000);
const nowUs = (): number => toUs(performance.now());

/** How coarsely performance.now() reads: 1 ms in Safari and Firefox, 0.1 ms in Chrome. */
function timerStepUs(): number {
  const readings = Array.from({ length: TIMER_READINGS }, nowUs);
  const isCoarse = readings.every((us) => us % COARSE_TIMER_STEP_US === 0);
  return isCoarse ? COARSE_TIMER_STEP_US : FINE_TIMER_STEP_US;
}

/** This page's connection to a room. It joins a RoomFollower to a socket, timers and signals. */
export class Room implements Playback {
  readonly timeline;
  readonly roster = signal<Roster | undefined>(undefined);
  readonly link = signal<Link>({ state: "offline" });
  readonly memberId = signal<string | undefined>(undefined);
  /** Whether the room had no place for this page. It still follows the timeline. */
  readonly isFull = signal(false);
  /** Goes up whenever the library is worth reading again. */
  readonly libraryVersion = signal(0);
  /** Goes up whenever the server's description of itself is worth reading again. */
  readonly serverVersion = signal(0);
  /** Only a host is sent these. */
  readonly sourceLists = signal<SourceLists | undefined>(undefined);
  readonly path: string;
  /** Set while this page can take part in a tuning. */
  onTuning: ((news: TuningNews) => void) | undefined;

  private readonly membership: Membership;
  private readonly follower: RoomFollower;
  private readonly socket = new RoomSocket({
    onOpen: () => this.onOpen(),
    onMessage: (message) => this.onMessage(message),
    onLost: () => this.onLost(),
  });
  /** Runs the next step: a ping while connected, and otherwise the next try to connect. */
  private timer: number | undefined;
  /** The state that was reported last. The room is told "away" instead while the page is hidden. */
  private visibleState: MemberState = "loading";
  private hasConnected = false;

  constructor(
    readonly name: string,
    private readonly onRefusal: (failure: ApiFailure) => void,
  ) {
    this.path = `/api/v1/rooms/${encodeURIComponent(name)}`;
    this.follower = new RoomFollower(timerStepUs());
    this.membership = new Membership(this.follower, storedValue(`member.${name}`));
    if (document.hidden) this.membership.hide();
    this.timeline = signal(this.follower.state.timeline);
    document.addEventListener("visibilitychange", () => this.onVisibilityChange());
    window.addEventListener("pagehide", () => this.membership.hide());
    window.addEventListener("online", () => this.connect());
  }

  /**
   * Makes a new connection now. A socket keeps the rights and the language that it began with, so
   * call this when either changes.
   */
  connect(): void {
    clearTimeout(this.timer);
    if (this.follower.state.connected) this.follower.disconnected(0);
    this.updateSignals();
    // `desk` asks for the host's news. The server sends a guest none.
    const url = localizedAddress(`${this.path}/ws`, { desk: 1 });
    this.socket.open(url.replace(/^http/, "ws"));
  }

  clockUs(localMs: number): number | undefined {
    return this.follower.serverTime(toUs(localMs));
  }

  isLive(localMs: number): boolean {
    return this.follower.isLive(toUs(localMs));
  }

  control(command: Control): void {
    if (this.socket.send({ type: "control", ...command })) return;
    const reconnecting = new ApiFailure(0, "reconnecting", "no connection yet");
    this.checkReach().then(() => this.onRefusal(reconnecting), this.onRefusal);
  }

  /** Fails with the reason why the room is out of reach. A WebSocket hides that, and HTTP tells. */
  checkReach(): Promise<unknown> {
    return getJson(this.path);
  }

  /** Becomes a member, or changes this member's name or role. */
  join(name: string, role: Role): void {
    this.membership.join(name, role);
    this.sendDue();
  }

  /** A change of state, chart or tuning goes out at once, and the rest within a second. */
  report(status: Status): void {
    this.visibleState = status.state ?? this.visibleState;
    this.follower.report({ ...status, state: document.hidden ? "away" : this.visibleState });
    this.sendDue();
  }

  private sendDue(): void {
    if (!this.follower.state.connected) return;
    const now = nowUs();
    if (this.follower.isStalled(now)) return this.connect();
    for (const message of this.follower.takeDue(now)) this.socket.send(message);
    this.runAfter(this.follower.nextDue - now, () => this.sendDue());
  }

  private runAfter(delayUs: number, step: () => void): void {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(step, Math.ceil(delayUs / 1000));
  }

  private onOpen(): void {
    this.membership.yieldIfTaken();
    this.follower.connected(nowUs());
    this.sendDue();
    this.updateSignals();
    // Either may have changed while no connection was there to tell of it.
    this.serverVersion.value++;
    if (this.hasConnected) this.libraryVersion.value++;
    this.hasConnected = true;
  }

  private onLost(): void {
    this.runAfter(this.follower.disconnected(Math.random()), () => this.connect());
    this.updateSignals();
  }

  private onMessage(message: ServerMessage): void {
    this.membership.receive(message, nowUs());
    this.sendDue();
    this.updateSignals();
    switch (message.type) {
      case "library":
        this.libraryVersion.value++;
        break;
      case "server":
        this.serverVersion.value++;
        break;
      case "sources":
        this.sourceLists.value = message.sources;
        break;
      case "tuning":
      case "tuning_result":
        this.onTuning?.(message);
        break;
      case "welcome":
        this.isFull.value = false;
        break;
      case "error":
        if (message.code === "room-full") this.isFull.value = true;
        // The follower mends "not-a-member" by itself.
        else if (message.code !== "not-a-member") {
          this.onRefusal(new ApiFailure(message.status, message.code, message.message));
        }
    }
  }

  private onVisibilityChange(): void {
    if (document.hidden) {
      this.membership.hide();
    } else {
      this.membership.show();
      // performance.now() stops while a phone sleeps, so the estimate may be far off.
      if (this.follower.state.connected) this.follower.resync(nowUs());
      else this.connect();
      this.updateSignals();
    }
    this.report({});
  }

  private currentLink(): Link {
    const { connected, synced } = this.follower.state;
    if (!connected) return { state: "offline" };
    if (!synced) return { state: "syncing" };
    return { state: "synced", errorBoundUs: this.follower.errorBound(nowUs()) };
  }

  private updateSignals(): void {
    const { timeline, roster, member } = this.follower.state;
    batch(() => {
      this.timeline.value = timeline;
      this.roster.value = roster;
      this.memberId.value = member;
      this.link.value = this.currentLink();
    });
  }
}
