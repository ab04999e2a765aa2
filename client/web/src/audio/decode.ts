/** What most phones play at. All sound is decoded to it, so that none is resampled twice. */
export const SAMPLE_RATE = 48_000;

/** Works before the first click on the page. `bytes` is unusable afterwards. */
export function decodeSound(bytes: ArrayBuffer): Promise<AudioBuffer> {
  return new OfflineAudioContext(2, 1, SAMPLE_RATE).decodeAudioData(bytes);
}

/** An MP3 has no signature, and may begin with junk. So this goes by those of the other formats. */
export function mayBeMp3(bytes: ArrayBuffer): boolean {
  const head = String.fromCharCode(...new Uint8Array(bytes.slice(0, 8)));
  return !/^(OggS|RIFF|RF64|fLaC|....ftyp)/s.test(head);
}
