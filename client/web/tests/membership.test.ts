import { expect, test } from "vitest";
import { Membership } from "../src/room/membership";
import { RoomFollower } from "../src/room/room_follower";
import { storedInMemory } from "./memory_storage";

const DISPLACED = { type: "error", code: "not-a-member", message: "", status: 400 } as const;

/** Opens tabs of one browser on the room's screen. */
function browser() {
  const spareKey = storedInMemory<string>();
  let keys = 0;
  return () => {
    const follower = new RoomFollower(1);
    const membership = new Membership(follower, spareKey);
    /** Answers the hello that is due as the server would. Returns its key, if there was one. */
    const greet = (): string | undefined => {
      const hello = follower.takeDue(0).find((message) => message.type === "hello");
      if (!hello) return undefined;
      const key = hello.rejoin_key ?? `key ${++keys}`;
      membership.receive({ type: "welcome", member: key, rejoin_key: key }, 0);
      return key;
    };
    const reconnect = (): string | undefined => {
      membership.yieldIfTaken();
      follower.connected(0);
      return greet();
    };
    membership.join("Ann", "player");
    return { membership, greet, reconnect, key: reconnect() };
  };
}

test("a reopened tab is the same member", () => {
  const open = browser();
  open().membership.hide();
  expect(open().key).toBe("key 1");
});

test("a second window beside the first is a new member, and the first stays as it was", () => {
  const open = browser();
  const first = open();
  first.membership.hide();
  first.membership.show();
  expect(open().key).toBe("key 2");
  expect(first.reconnect()).toBe("key 1");
});

test("of two tabs in one window, the one in view is the member", () => {
  const open = browser();
  const first = open();
  first.membership.hide();
  expect(first.reconnect(), "hidden, but not yet replaced").toBe("key 1");
  const second = open();
  expect(second.key).toBe("key 1");
  first.membership.receive(DISPLACED, 0);
  expect([first.greet(), first.reconnect()]).toEqual([undefined, undefined]);

  second.membership.hide();
  first.membership.show();
  expect(first.greet()).toBe("key 1");
  expect(second.reconnect()).toBeUndefined();
});
