import { blobAddress, type PackageFile } from "../api/charts";
import { address, type Download, getBytes } from "../api/http";
import { decodeSound, isMp3 } from "../audio/decode";

/** Takes the server's decoding where this browser would shift the sound, or cannot read it. */
export async function fetchSound(file: PackageFile, download?: Download): Promise<AudioBuffer> {
  const decoded = address(`/app/sounds/${file.sha256}`);
  const fromServer = async (): Promise<AudioBuffer> =>
    decodeSound(await getBytes(decoded, download));
  const original = (): Promise<ArrayBuffer> => getBytes(blobAddress(file), download);
  const bytes = /\.mp3$/i.test(file.name) ? undefined : await original();
  if (bytes && !isMp3(bytes)) return decodeSound(bytes).catch(fromServer);
  return fromServer().catch(async () => decodeSound(bytes ?? (await original())));
}
