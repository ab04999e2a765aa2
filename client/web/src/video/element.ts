/** A silent video that is not on the page. It streams, so it holds up nothing else. */
export function openElement(address: string, preload: "metadata" | "auto"): HTMLVideoElement {
  const element = document.createElement("video");
  element.muted = true;
  element.preservesPitch = false;
  element.playsInline = true;
  element.disableRemotePlayback = true;
  element.preload = preload;
  element.src = address;
  // iOS loads nothing until it is told to.
  element.load();
  return element;
}

/** Frees its decoder and its connection now. A phone has few of either. */
export function closeElement(element: HTMLVideoElement): void {
  element.removeAttribute("src");
  element.load();
}
