import type { Schemas } from "./schema";

/** A watched folder or a followed address. */
export type Source = Schemas["Source"];
