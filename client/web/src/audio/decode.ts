/** What most phones play at. All sound is decoded to it, so that none is resampled twice. */
export const SAMPLE_RATE = 48_000;

/** Works before the first click on the page. `bytes` is unusable afterwards. */
export function decodeSound(bytes: ArrayBuffer): Promise<AudioBuffer> {
  return new OfflineAudioContext(2, 1, SAMPLE_RATE).decodeAudioData(bytes);
}

/** Decoders disagree by 12 to 44 ms on where an MP3 starts. */
export function isMp3(bytes: ArrayBuffer): boolean {
  const [first, second, third] = new Uint8Array(bytes);
  const hasTag = String.fromCharCode(first, second, third) === "ID3";
  // A frame begins with 11 set bits. AAC begins so too, but has 0 in the two bits for the layer.
  const hasFrameSync = first === 0xff && (second & 0xe0) === 0xe0;
  const hasLayer = (second & 0x06) !== 0;
  return hasTag || (hasFrameSync && hasLayer);
}
