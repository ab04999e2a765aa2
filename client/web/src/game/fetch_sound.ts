import { blobAddress, type PackageFile } from "../api/charts";
import { address, type Download, getBytes, isTemporary } from "../api/http";
import { decodeSound, mayBeMp3 } from "../audio/decode";
import { findShift, removeShift, type SoundExcerpts } from "../audio/shift";

/** Version 1.0 told browsers to keep the bare address for ever, also for an MP3 that it cut short. */
const PAST_OLD_CACHES = { v: 2 };

/** Gives nothing for a request that the server refuses. A lost connection is still thrown. */
function nothingIfRefused(failure: unknown): undefined {
  if (isTemporary(failure)) throw failure;
  return undefined;
}

async function getExcerpts(file: PackageFile, stop?: AbortSignal): Promise<SoundExcerpts> {
  const bytes = await getBytes(address(`/app/excerpts/${file.sha256}`), { stop });
  return JSON.parse(new TextDecoder().decode(bytes)) as SoundExcerpts;
}

/**
 * The sound, on the same timeline in every browser. The server's decoding is many times the file's
 * size, so it is fetched only if this browser cannot read the whole file.
 */
export async function fetchSound(file: PackageFile, download?: Download): Promise<AudioBuffer> {
  const bytes = await getBytes(blobAddress(file), download);
  const [excerpts, own] = await Promise.all([
    mayBeMp3(bytes) ? getExcerpts(file, download?.stop).catch(nothingIfRefused) : undefined,
    decodeSound(bytes).catch(() => undefined),
  ]);
  const shift = own && excerpts ? findShift(own, excerpts) : 0;
  if (own && shift !== undefined) {
    removeShift(own, shift);
    return own;
  }
  try {
    const decoded = address(`/app/sounds/${file.sha256}`, PAST_OLD_CACHES);
    return await decodeSound(await getBytes(decoded, download));
  } catch (failure) {
    if (!own || isTemporary(failure)) throw failure;
    return own;
  }
}
