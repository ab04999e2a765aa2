import type { StoredValue } from "../storage";
import type { Role, ServerMessage } from "./messages";
import type { RoomFollower } from "./room_follower";

/**
 * Lets the tabs of one browser be one member. The tab in view holds the rejoin key. When it is
 * hidden or closed it leaves the key in `spareKey`, where the next tab to join finds it. So a
 * reopened tab is the same member, and a second window beside the first is a new one.
 */
export class Membership {
  private hello: { name: string; role: Role } | undefined;
  private isHidden = false;

  constructor(
    private readonly follower: RoomFollower,
    private readonly spareKey: StoredValue<string>,
  ) {}

  /** Becomes a member, or changes its name or role. A hidden tab waits until it is shown. */
  join(name: string, role: Role): void {
    this.hello = { name, role };
    if (!this.isHidden) this.show();
  }

  show(): void {
    this.isHidden = false;
    if (!this.hello) return;
    const { state } = this.follower;
    const spare = this.spareKey.read();
    state.rejoinKey ||= spare ?? "";
    if (spare === state.rejoinKey) this.spareKey.write(undefined);
    this.follower.join(this.hello.name, this.hello.role);
  }

  hide(): void {
    if (!this.isHidden) this.leaveKey();
    this.isHidden = true;
  }

  /** Call it on connecting, so that a hidden tab does not take the member from the one in view. */
  yieldIfTaken(): void {
    const isTaken = this.spareKey.read() !== this.follower.state.rejoinKey;
    if (this.isHidden && isTaken) this.follower.standBy();
  }

  /** Passes a message on to the follower. */
  receive(message: ServerMessage, now: number): void {
    const isDisplaced = message.type === "error" && message.code === "not-a-member";
    if (this.isHidden && isDisplaced) this.follower.standBy();
    this.follower.receive(message, now);
    if (this.isHidden && message.type === "welcome") this.leaveKey();
  }

  private leaveKey(): void {
    const { rejoinKey } = this.follower.state;
    if (rejoinKey !== "") this.spareKey.write(rejoinKey);
  }
}
