import { blobAddress, type ChartDetails, getChart, type PackageFile } from "../api/charts";
import { address, ApiFailure, getBytes } from "../api/http";
import { decodeSound, isMp3 } from "../audio/decode";
import { arrangeArtwork } from "../render/artwork";
import { FONT_FAMILY } from "../render/labels";
import { decodeBackdrop, openTexture, type TextureFile } from "../render/pictures";
import { pixelLimit } from "../render/texture_budget";
import type { Artwork } from "../render/view";
import type { SpeedModel } from "../settings";
import { readTable } from "../table/read_table";
import type { Table } from "../table/table";

/** A file that the chart has to be played without. */
export interface UnusableFile {
  kind: "music" | "cover" | "texture" | "hitsound";
  name: string;
}

export interface LoadedChart {
  entry: ChartDetails;
  table: Table;
  artwork: Artwork;
  music: AudioBuffer | undefined;
  hitsounds: Map<string, AudioBuffer>;
  unusableFiles: UnusableFile[];
}

type Progress = (share: number) => void;

/** Takes the server's decoding where this browser would shift the sound, or cannot read it. */
async function fetchSound(file: PackageFile, onProgress?: Progress): Promise<AudioBuffer> {
  const decoded = address(`/app/sounds/${file.sha256}`);
  const fromServer = async (): Promise<AudioBuffer> =>
    decodeSound(await getBytes(decoded, onProgress));
  const original = (): Promise<ArrayBuffer> => getBytes(blobAddress(file), onProgress);
  const bytes = /\.mp3$/i.test(file.name) ? undefined : await original();
  if (bytes && !isMp3(bytes)) return decodeSound(bytes).catch(fromServer);
  return fromServer().catch(async () => decodeSound(bytes ?? (await original())));
}

/** Decodes them to fit in one budget of memory. One that fails is added to `unusableFiles`. */
async function decodeTextures(
  files: Map<string, TextureFile>,
  unusableFiles: UnusableFile[],
): Promise<Artwork["textures"]> {
  const mostPixels = pixelLimit([...new Set(files.values())].map((file) => file.pixels));
  const textures: Artwork["textures"] = new Map();
  for (const [name, file] of files) {
    try {
      textures.set(name, await file.decode(mostPixels));
    } catch {
      unusableFiles.push({ kind: "texture", name });
    }
  }
  return textures;
}

/** Loads charts, and keeps the last one's files, so that a revision fetches only what changed. */
export class ChartLoader {
  private kept = new Map<string, Promise<unknown>>();

  async load(id: string, speedModel: SpeedModel, onProgress?: Progress): Promise<LoadedChart> {
    const query = { speed_model: speedModel };
    const tableBytes = getBytes(address(`/app/tables/${id}`, query));
    // It is awaited below, but must not count as unhandled if the entry fails first.
    tableBytes.catch(() => undefined);
    const entry = await getChart(id);
    const unusableFiles: UnusableFile[] = [];
    const used = new Map<string, Promise<unknown>>();

    const asset = async <T>(
      kind: UnusableFile["kind"],
      name: string,
      fetchOne: (file: PackageFile) => Promise<T>,
    ): Promise<T | undefined> => {
      const file = entry.files.find((candidate) => candidate.name === name);
      const key = `${kind}:${file?.sha256}`;
      try {
        if (!file) throw new RangeError("not in the package");
        const value = (this.kept.get(key) as Promise<T> | undefined) ?? fetchOne(file);
        this.kept.set(key, value);
        used.set(key, value);
        return await value;
      } catch (failure) {
        this.kept.delete(key);
        used.delete(key);
        // A lost connection is no fault of the file: the whole load is tried again.
        if (failure instanceof ApiFailure && failure.isTemporary) throw failure;
        unusableFiles.push({ kind, name });
        return undefined;
      }
    };
    const assets = async <T>(
      kind: UnusableFile["kind"],
      names: string[],
      fetchOne: (file: PackageFile) => Promise<T>,
    ): Promise<Map<string, T>> => {
      const values = new Map<string, T>();
      const fetchInto = async (name: string): Promise<void> => {
        const value = await asset(kind, name, fetchOne);
        if (value) values.set(name, value);
      };
      await Promise.all([...new Set(names)].filter((name) => name !== "").map(fetchInto));
      return values;
    };
    const picture =
      <T>(decode: (bytes: ArrayBuffer) => Promise<T>) =>
      async (file: PackageFile): Promise<T> =>
        decode(await getBytes(blobAddress(file)));

    const table = tableBytes.then((bytes) => readTable(new Uint8Array(bytes)));
    const [music, backdrop, textures, hitsounds] = await Promise.all([
      asset("music", entry.music?.name ?? "", (file) => fetchSound(file, onProgress)),
      entry.cover ? asset("cover", entry.cover.name, picture(decodeBackdrop)) : undefined,
      table.then(async ({ lines }) => {
        const names = lines.map((line) => line.texture);
        return decodeTextures(await assets("texture", names, picture(openTexture)), unusableFiles);
      }),
      table.then((read) => assets("hitsound", read.hitsounds, fetchSound)),
      document.fonts.load(`1px ${FONT_FAMILY}`).catch(() => undefined),
    ]);
    this.kept = used;
    const artwork = arrangeArtwork(await table, textures, backdrop);
    return { entry, table: await table, artwork, music, hitsounds, unusableFiles };
  }
}
