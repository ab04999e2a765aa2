export type Loading =
  | { state: "none" | "done" }
  | { state: "loading"; share: number }
  | { state: "failed"; failure: unknown };
