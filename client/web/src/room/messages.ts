// The messages of docs/protocol.md.

import type { Timeline } from "../time/timeline";

export type Role = "player" | "spectator";
export type MemberState = "loading" | "ready" | "playing" | "away";
export const RELOAD_POLICIES = ["now", "pause", "manual"] as const;

export interface Status {
  state?: MemberState;
  chart?: string | null;
  rtt_us?: number | null;
  error_bound_us?: number | null;
  score?: number | null;
  combo?: number | null;
}

export interface Member extends Status {
  member: string;
  name: string;
  role: Role;
  connected: boolean;
}

export interface Roster {
  members: Member[];
  member_count: number;
  locked: boolean;
  ready_check: boolean;
  reload: (typeof RELOAD_POLICIES)[number];
  pending_chart: string | null;
}

export interface Pong {
  client_us: number;
  received_us: number;
  sent_us: number;
}

export type ServerMessage =
  | ({ type: "pong" } & Pong)
  | ({ type: "timeline" } & Timeline)
  | ({ type: "members" } & Roster)
  | { type: "welcome"; member: string; rejoin_key: string }
  | { type: "library" }
  | { type: "closing" }
  | { type: "error"; status: number; code: string; message: string };
