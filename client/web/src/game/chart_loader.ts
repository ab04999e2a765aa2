import { blobAddress, type ChartDetails, coverAddress, getChart } from "../api/charts";
import { dropHeadStartUnless } from "../api/head_start";
import { address, getBytes } from "../api/http";
import { arrangeArtwork } from "../render/artwork";
import { FONT_FAMILY } from "../render/labels";
import { decodeBackdrop, openTexture } from "../render/pictures";
import { pixelLimit } from "../render/texture_budget";
import type { Artwork } from "../render/view";
import type { SpeedModel } from "../settings";
import { readTable } from "../table/read_table";
import type { Table } from "../table/table";
import { type AssetCache, Assets, fromBytes, type UnusableFile } from "./assets";
import { fetchSound } from "./fetch_sound";
import { Music } from "./music";

/** All that it takes to show a chart. Its music may still be on its way. */
export interface LoadedChart {
  entry: ChartDetails;
  table: Table;
  artwork: Artwork;
  music: Music;
  hitsounds: Map<string, AudioBuffer>;
  /** The music is not among them: it says so itself. */
  unusableFiles: UnusableFile[];
}

/** Decodes them to fit in one budget of memory. */
async function loadTextures(assets: Assets, { lines }: Table): Promise<Artwork["textures"]> {
  const names = lines.map((line) => line.texture);
  const files = await assets.all("texture", names, fromBytes(openTexture));
  const mostPixels = pixelLimit([...new Set(files.values())].map((file) => file.pixels));
  const textures: Artwork["textures"] = new Map();
  for (const [name, file] of files) {
    try {
      textures.set(name, await file.decode(mostPixels));
    } catch {
      assets.unusable.push({ kind: "texture", name });
    }
  }
  return textures;
}

function loadFonts(assets: Assets, { fonts }: Table): Promise<Artwork["fonts"]> {
  return assets.all("font", fonts, async (file) =>
    new FontFace(`chart-${file.sha256}`, await getBytes(blobAddress(file))).load(),
  );
}

async function loadBackdrop(assets: Assets, { cover }: ChartDetails): Promise<Artwork["backdrop"]> {
  if (!cover) return undefined;
  return assets.one("cover", cover.name, async (file) =>
    decodeBackdrop(await getBytes(coverAddress(file, "small"))),
  );
}

/** Loads charts, and keeps the last one's files, so that a revision fetches only what changed. */
export class ChartLoader {
  private kept: AssetCache = new Map();
  private music = new Music(null);
  private loads = 0;

  /** `onMusic` is called as soon as the music can be fetched, which is left to the caller. */
  async load(
    id: string,
    speedModel: SpeedModel,
    onMusic: (music: Music) => void,
  ): Promise<LoadedChart> {
    const load = ++this.loads;
    const tableBytes = getBytes(address(`/app/tables/${id}`, { speed_model: speedModel }));
    // It is awaited below, but must not count as unhandled if the entry fails first.
    tableBytes.catch(() => undefined);
    const entry = await getChart(id);
    const keepsMusic =
      this.music.file?.sha256 === entry.music?.sha256 && !this.music.isUnusable.peek();
    const music = keepsMusic ? this.music : new Music(entry.music);
    if (!keepsMusic && load === this.loads) {
      dropHeadStartUnless(entry.music);
      this.music.cancel();
      this.music = music;
    }
    onMusic(music);

    const assets = new Assets(entry, this.kept);
    const tableRead = tableBytes.then((bytes) => readTable(new Uint8Array(bytes)));
    const [table, backdrop, textures, fonts, hitsounds] = await Promise.all([
      tableRead,
      loadBackdrop(assets, entry),
      tableRead.then((read) => loadTextures(assets, read)),
      tableRead.then((read) => loadFonts(assets, read)),
      tableRead.then((read) => assets.all("hitsound", read.hitsounds, fetchSound)),
      document.fonts.load(`1px ${FONT_FAMILY}`).catch(() => undefined),
    ]);
    if (load === this.loads) this.kept = assets.used;
    const artwork = arrangeArtwork(table, textures, backdrop, fonts);
    return { entry, table, artwork, music, hitsounds, unusableFiles: assets.unusable };
  }
}
