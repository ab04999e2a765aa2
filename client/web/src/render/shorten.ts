const ELLIPSIS = "…";

/** The text, or as much of its start as fits with an ellipsis after it. */
export function shorten(text: string, fits: (text: string) => boolean): string {
  if (fits(text)) return text;
  const characters = Array.from(text);
  const cutAt = (length: number): string =>
    characters.slice(0, length).join("").trimEnd() + ELLIPSIS;
  let length = 0;
  while (length < characters.length && fits(cutAt(length + 1))) length++;
  return cutAt(length);
}
