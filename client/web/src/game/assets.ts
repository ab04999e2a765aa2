import { blobAddress, type ChartDetails, type PackageFile } from "../api/charts";
import { getBytes, isTemporary } from "../api/http";

/** A file that the chart has to be played without. */
export interface UnusableFile {
  kind: "music" | "cover" | "texture" | "font" | "hitsound";
  name: string;
}

type Kind = UnusableFile["kind"];
type Fetcher<T> = (file: PackageFile) => Promise<T>;

/** What has been made of files, by their kind and hash. */
export type AssetCache = Map<string, Promise<unknown>>;

/** Fetches a file as it is, and gives its bytes to `decode`. */
export function fromBytes<T>(decode: (bytes: ArrayBuffer) => T | Promise<T>): Fetcher<T> {
  return async (file) => decode(await getBytes(blobAddress(file)));
}

/** The files of one chart's package. What `kept` has of them is not fetched again. */
export class Assets {
  readonly unusable: UnusableFile[] = [];
  /** The part of `kept` that this chart needs. */
  readonly used: AssetCache = new Map();

  constructor(
    private readonly entry: ChartDetails,
    private readonly kept: AssetCache,
  ) {}

  /** A file that is missing or broken gives nothing, and is added to `unusable`. */
  async one<T>(kind: Kind, name: string, fetchOne: Fetcher<T>): Promise<T | undefined> {
    const file = this.entry.files.find((candidate) => candidate.name === name);
    const key = `${kind}:${file?.sha256}`;
    try {
      if (!file) throw new RangeError("not in the package");
      const value = (this.kept.get(key) as Promise<T> | undefined) ?? fetchOne(file);
      this.kept.set(key, value);
      this.used.set(key, value);
      return await value;
    } catch (failure) {
      this.kept.delete(key);
      this.used.delete(key);
      // A lost connection is no fault of the file: the whole load is tried again.
      if (isTemporary(failure)) throw failure;
      this.unusable.push({ kind, name });
      return undefined;
    }
  }

  /** The usable ones, by name. An empty name stands for no file. */
  async all<T>(kind: Kind, names: string[], fetchOne: Fetcher<T>): Promise<Map<string, T>> {
    const values = new Map<string, T>();
    const fetchInto = async (name: string): Promise<void> => {
      const value = await this.one(kind, name, fetchOne);
      if (value) values.set(name, value);
    };
    await Promise.all([...new Set(names)].filter((name) => name !== "").map(fetchInto));
    return values;
  }
}
