/** One JSON value that outlives the page. All tabs of the browser share it. */
export interface StoredValue<T> {
  read(): T | undefined;
  /** Writing nothing removes it. */
  write(value: T | undefined): void;
}

/** A browser that refuses storage reads nothing, and writes nothing. */
export function storedValue<T>(name: string): StoredValue<T> {
  const key = `chartd.${name}`;
  return {
    read() {
      try {
        return (JSON.parse(localStorage.getItem(key) ?? "null") as T | null) ?? undefined;
      } catch {
        return undefined;
      }
    },
    write(value) {
      try {
        if (value === undefined) localStorage.removeItem(key);
        else localStorage.setItem(key, JSON.stringify(value));
      } catch {
        // Private browsing, or a full disk.
      }
    },
  };
}
