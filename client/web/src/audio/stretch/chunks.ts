// A whole song at 0.25× would take over 200 MB, so it is stretched a chunk at a time. Chunk n
// begins n × CHUNK_SECONDS into the stretched song, and fades into the next.

export const CHUNK_SECONDS = 0.5;
export const OVERLAP_SECONDS = 0.01;
/** A request carries this much of the music to each side of its chunk. */
export const CONTEXT_SECONDS = 0.75;

export type Channels = Float32Array<ArrayBuffer>[];

export interface ChunkRequest {
  rate: number;
  index: number;
  sampleRate: number;
  /** Where in the music `input` begins. */
  firstFrame: number;
  input: Channels;
}

export interface ChunkReply {
  rate: number;
  index: number;
  output: Channels;
}
