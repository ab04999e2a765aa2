// The types of the server's API. `npm run api-types` generates them from server/api/openapi.yaml,
// and the type check and the lint run that first, so they cannot go stale.

import type { components, paths } from "../../generated/openapi";

export type Schemas = components["schemas"];

type JsonOf<Message> = Message extends { content: { "application/json": infer Json } }
  ? Json
  : never;

/** What a GET of `Path` answers. */
export type Reply<Path extends keyof paths> = paths[Path]["get"] extends {
  responses: { 200: infer Response };
}
  ? JsonOf<Response>
  : never;

/** The JSON body that a route takes. */
export type RequestBody<
  Method extends "post" | "put" | "patch" | "delete",
  Path extends keyof paths,
> = paths[Path][Method] extends { requestBody?: infer Request } ? JsonOf<Request> : never;

export type ErrorReply = JsonOf<components["responses"]["Error"]>;
