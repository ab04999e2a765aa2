import { closeElement, openElement } from "./element";

function readDuration(address: string): Promise<number | undefined> {
  const element = openElement(address, "metadata");
  return new Promise<number | undefined>((resolve) => {
    // With a codec that it lacks, a browser may still offer the file's sound.
    element.onloadedmetadata = () => resolve(element.videoWidth > 0 ? element.duration : undefined);
    element.onerror = () => resolve(undefined);
  }).finally(() => closeElement(element));
}

async function isReachable(address: string): Promise<boolean> {
  const asked = fetch(address, { method: "HEAD", cache: "no-store" });
  return (await asked.catch(() => undefined))?.ok ?? false;
}

/** A video's duration in seconds, or why there is none. It fetches little of the file. */
export async function probeVideo(address: string): Promise<number | "unplayable" | "unreachable"> {
  const duration = await readDuration(address);
  if (duration !== undefined) return duration;
  // An element gives the same error for a file that it cannot fetch and one that it cannot read.
  if (!(await isReachable(address))) return "unreachable";
  return (await readDuration(address)) ?? "unplayable";
}
