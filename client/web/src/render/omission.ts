/** What the compiler says of one place in a shader. */
export interface CompilerMessage {
  /** From 1. A message about the whole shader has none. */
  line: number | undefined;
  text: string;
  /** That line of the shader. */
  code: string;
}

/** A shader or video that the chart is drawn without. */
export interface Omission {
  reason:
    | "absent"
    | "noWebGl2"
    | "invalid"
    | "endless"
    | "tooLong"
    | "lostContext"
    | "tooManyShaders"
    | "tooManyEffects"
    | "unplayable"
    | "tooManyVideos"
    | "tooManyVideosAtOnce";
  name: string;
  /** The limit that it is past, if that is the reason. */
  limit?: number;
  messages?: CompilerMessage[];
}
