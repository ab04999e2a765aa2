// The same cases hold the C++: tests/client/room_follower_vectors_test.cpp.

import { expect, test } from "vitest";
import vectors from "../../../tests/vectors/room_follower.json";
import type { ServerMessage, Status } from "../src/room/messages";
import { RoomFollower } from "../src/room/room_follower";
import { positionIn, segmentAt } from "../src/time/timeline";

const TIMER_STEP_US = 1;

/** The file's "about" says what each key means. */
interface Step {
  wait_ms?: number;
  connect?: boolean;
  disconnect?: { jitter: number; retry_ms: number };
  receive?: ServerMessage;
  report?: Status;
  pings?: { count: number; server_ahead_ms?: number; round_trip_ms?: number };
  sends?: object[];
  state?: object;
}

class Simulation {
  readonly follower = new RoomFollower(TIMER_STEP_US);
  now = 0;
  /** All but pings, since the last step that looked. */
  sent: object[] = [];

  /** Returns the ping among the messages that are due, if there is one. */
  sendDue() {
    const due = this.follower.takeDue(this.now);
    this.sent.push(...due.filter(({ type }) => type !== "ping"));
    return due.find((message) => message.type === "ping");
  }

  ping({ server_ahead_ms: aheadMs, round_trip_ms: roundTripMs = 0 }: NonNullable<Step["pings"]>) {
    this.now = Math.max(this.now, this.follower.nextDue);
    const ping = this.sendDue();
    if (!ping) throw new Error("No ping was due.");
    if (aheadMs === undefined) return;
    const serverUs = this.now + (aheadMs + roundTripMs / 2) * 1000;
    this.now += roundTripMs * 1000;
    this.follower.receive(
      { type: "pong", client_us: ping.client_us, received_us: serverUs, sent_us: serverUs },
      this.now,
    );
  }

  state() {
    const { connected, synced, member, timeline, refusal } = this.follower.state;
    const serverUs = this.follower.serverTime(this.now);
    const position =
      serverUs === undefined ? null : positionIn(segmentAt(timeline, serverUs), serverUs);
    return {
      now_ms: this.now / 1000,
      connected,
      synced,
      stalled: this.follower.isStalled(this.now),
      member: member ?? null,
      refusal: refusal?.code ?? null,
      sequence: timeline.sequence,
      position_ms: position === null ? null : Math.round(position * 1000),
    };
  }
}

test.each(vectors.cases)("$name", ({ player, steps }) => {
  const simulation = new Simulation();
  const { follower } = simulation;
  if (player !== null) follower.join(player, "player");
  for (const step of steps as Step[]) {
    const label = JSON.stringify(step);
    simulation.now += (step.wait_ms ?? 0) * 1000;
    if (step.connect) follower.connected(simulation.now);
    if (step.disconnect) {
      const { jitter, retry_ms: retryMs } = step.disconnect;
      expect(follower.disconnected(jitter), label).toBe(retryMs * 1000);
    }
    if (step.receive) follower.receive(step.receive, simulation.now);
    if (step.report) follower.report(step.report);
    for (let i = 0; step.pings && i < step.pings.count; i++) simulation.ping(step.pings);
    if (step.sends) {
      simulation.sendDue();
      expect(simulation.sent.splice(0), label).toEqual(step.sends);
    }
    if (step.state) expect(simulation.state(), label).toMatchObject(step.state);
  }
});

// Only a page changes its name, or knows that it has slept.

test("a new name is sent as the same member", () => {
  const follower = new RoomFollower(TIMER_STEP_US);
  follower.state.rejoinKey = "key";
  follower.connected(0);
  follower.takeDue(0);
  follower.join("Right", "player");
  expect(follower.takeDue(1)).toEqual([
    { type: "hello", name: "Right", role: "player", rejoin_key: "key" },
  ]);
});

test("after a sleep it pings at once, and is not synced until the clock has settled again", () => {
  const simulation = new Simulation();
  const { follower } = simulation;
  follower.connected(0);
  for (let i = 0; i < 50; i++) simulation.ping({ count: 1, server_ahead_ms: 0 });
  follower.resync(simulation.now);
  expect([follower.state.synced, follower.nextDue]).toEqual([false, simulation.now]);
  const synced = Array.from({ length: 8 }, () => {
    simulation.ping({ count: 1, server_ahead_ms: 30_000 });
    return follower.state.synced;
  });
  expect(synced.indexOf(true)).toBe(7);
});
