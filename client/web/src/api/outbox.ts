import { storedValue } from "../storage";
import { ApiFailure, randomId, sendJson } from "./http";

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

interface KeptPost {
  id: string;
  path: string;
  body: unknown;
}

const keptPosts = storedValue<KeptPost[]>("outbox");

/** Read anew each time, since other tabs write there too. */
function readKeptPosts(): KeptPost[] {
  const posts = keptPosts.read();
  return Array.isArray(posts) ? posts : [];
}

function deliver({ id, path, body }: KeptPost): Promise<void> {
  return postReliably(path, body).finally(() => {
    const others = readKeptPosts().filter((post) => post.id !== id);
    keptPosts.write(others.length > 0 ? others : undefined);
  });
}

/** As postReliably(). What is not answered when the page closes is sent by the next page. */
export function postDurably(path: string, body: unknown): Promise<void> {
  const post = { id: randomId(), path, body };
  keptPosts.write([...readKeptPosts(), post]);
  return deliver(post);
}

/** Sends what earlier pages have left. A refusal is nothing that the user can still mend. */
export function sendKeptPosts(): void {
  for (const post of readKeptPosts()) deliver(post).catch(console.warn);
}
