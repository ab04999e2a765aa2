import type { StoredValue } from "../src/storage";

/** Goes through JSON, as the browser's storage does. */
export function storedInMemory<T>(): StoredValue<T> {
  let text: string | undefined;
  return {
    read: () => (text === undefined ? undefined : (JSON.parse(text) as T)),
    write: (value) => void (text = JSON.stringify(value)),
  };
}
