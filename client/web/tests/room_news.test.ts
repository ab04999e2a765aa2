import { describe, expect, test } from "vitest";
import { type Ranking, rankingWith } from "../src/game/ranking";
import { lastChange } from "../src/room/last_change";
import type { Member } from "../src/room/messages";
import { OPENING_SEGMENT } from "../src/time/timeline";

const member = (name: string, fields: Partial<Member>): Member => ({
  member: name,
  name,
  role: "player",
  host: false,
  connected: true,
  state: "playing",
  chart: null,
  rtt_us: null,
  error_bound_us: null,
  score: 0,
  combo: 0,
  tuning: null,
  ...fields,
});

describe("the ranking", () => {
  const after = (...rosters: Member[][]) =>
    rosters
      .reduce<Ranking>(rankingWith, { run: "", players: [] })
      .players.map(({ name, score, hasLeft }) => `${name} ${score}${hasLeft ? " left" : ""}`);

  test("keeps one who has left, with their last score", () => {
    const first = [
      member("Ann", { score: 1 }),
      member("Bo", { score: 2 }),
      member("Cy", { score: 3 }),
    ];
    const last = [
      member("Ann", { state: "ready", score: 5 }),
      member("Bo", { state: "away", score: 9 }),
    ];
    expect(after(first, last)).toEqual(["Bo 9 left", "Ann 5", "Cy 3 left"]);
  });

  test("leaves out those who did not play this time", () => {
    const roster = [
      member("Yesterday", { state: "away", score: 9 }),
      member("Lobby", { state: "loading" }),
      member("Watcher", { role: "spectator" }),
      member("Unlucky", { score: 0 }),
    ];
    expect(after(roster)).toEqual(["Unlucky 0"]);
  });
});

test("a seek is told of once it is in force, also if a play follows at once", () => {
  const segments = [
    { action: "rate", at_us: 0 },
    { action: "pause", at_us: 5e6 },
    { action: "seek", at_us: 9e6 },
    { action: "play", at_us: 9e6 + 1 },
  ].map((fields) => ({ ...OPENING_SEGMENT, by: "Ann", ...fields }));
  const timeline = { epoch: "", sequence: 0, segments };
  const told = segments.map((segment) => lastChange(timeline, segment)?.action);
  expect(told).toEqual(["rate", undefined, "seek", "seek"]);
});
