// The messages of docs/protocol.md. What HTTP carries too is typed by openapi.yaml.

import type { ErrorReply, RequestBody, Schemas } from "../api/schema";
import type { Language } from "../settings";

export type Member = Schemas["Room"]["members"][number];
export type Role = Member["role"];
export type MemberState = Member["state"];

export const isPresent = (member: Member): boolean => member.connected && member.state !== "away";

export type Roster = Pick<
  Schemas["Room"],
  "members" | "member_count" | "locked" | "ready_check" | "reload" | "pending_chart" | "sound"
>;
export const RELOAD_POLICIES: Roster["reload"][] = ["now", "pause", "manual"];
export const SOUND_POLICIES: Roster["sound"][] = ["everyone", "host"];

/** A member's report on itself. What is left out stays as it was. */
export type Status = Partial<
  Pick<Member, "state" | "chart" | "rtt_us" | "error_bound_us" | "score" | "combo" | "tuning">
>;

type ControlFields = Required<RequestBody<"post", "/api/v1/rooms/{room}/control">>;

/** A command, with the fields that its action needs. */
export type Control =
  | ({ action: "play" | "ready_check" | "start" } & Partial<Pick<ControlFields, "run_up">>)
  | { action: "pause" | "reload" }
  | ({ action: "seek" } & Pick<ControlFields, "position">)
  | ({ action: "rate" } & Pick<ControlFields, "rate">)
  | ({ action: "loop" } & Pick<ControlFields, "start" | "end">);

export type ClientMessage =
  | { type: "ping"; id: number; client_us: number }
  | { type: "hello"; name: string; role: Role; rejoin_key?: string }
  | ({ type: "status" } & Status)
  | ({ type: "control" } & Control);

export interface Pong {
  client_us: number;
  received_us: number;
  sent_us: number;
}

export type TuningState = NonNullable<Member["tuning"]>;
export type Tuning = Schemas["Tuning"];
export type Turn = Tuning["turns"][number];
export type TuningResult = RequestBody<
  "post",
  "/api/v1/rooms/{room}/tuning/results"
>["results"][number];

export type TuningNews =
  | Tuning
  | { type: "tuning_result"; id: number; outcome: "tuned"; offset_us: number }
  | { type: "tuning_result"; id: number; outcome: Exclude<TuningResult["outcome"], "tuned"> };

/** The same sources, with their messages in each language. */
export type SourceLists = Record<Language, Schemas["Source"][]>;

export type Refusal = ErrorReply["error"] & { status: number };

export type ServerMessage =
  | ({ type: "pong" } & Pong)
  | Schemas["Timeline"]
  | ({ type: "members" } & Roster)
  | { type: "welcome"; member: string; rejoin_key: string }
  | TuningNews
  | { type: "library" }
  | { type: "server" }
  | { type: "sources"; sources: SourceLists }
  | { type: "closing" }
  | ({ type: "error" } & Refusal);
