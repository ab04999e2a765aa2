import { ApiFailure, sendJson } from "./http";

const RETRY_MS = 2000;

let queue: Promise<unknown> = Promise.resolve();

async function sendUntilAnswered(path: string, body: unknown): Promise<void> {
  for (;;) {
    try {
      return await sendJson("POST", path, body);
    } catch (failure) {
      if (!(failure instanceof ApiFailure && failure.isTemporary)) throw failure;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/** Posts in order, and waits out a lost connection. Only for what is safe to send twice. */
export function postReliably(path: string, body: unknown): Promise<void> {
  const delivery = queue.then(() => sendUntilAnswered(path, body));
  queue = delivery.catch(() => undefined);
  return delivery;
}
