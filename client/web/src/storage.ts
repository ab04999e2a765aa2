/** All tabs share `localStorage`. Each has its own `sessionStorage`. */
export type StorageName = "localStorage" | "sessionStorage";

/** One JSON value that outlives the page. */
export interface StoredValue<T> {
  read(): T | undefined;
  /** Writing nothing removes it. */
  write(value: T | undefined): void;
}

/** A browser that refuses storage reads nothing, and writes nothing. */
export function storedValue<T>(
  name: string,
  storage: StorageName = "localStorage",
): StoredValue<T> {
  const key = `chartd.${name}`;
  return {
    read() {
      try {
        return (JSON.parse(window[storage].getItem(key) ?? "null") as T | null) ?? undefined;
      } catch {
        return undefined;
      }
    },
    write(value) {
      try {
        if (value === undefined) window[storage].removeItem(key);
        else window[storage].setItem(key, JSON.stringify(value));
      } catch {
        // Private browsing, or a full disk.
      }
    },
  };
}
