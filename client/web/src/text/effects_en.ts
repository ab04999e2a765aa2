// What is said of a chart's effects and videos.

export const effectsEn = {
  skipped: {
    absent: (names: string) => `Missing or unreadable effects and videos are skipped: ${names}`,
    noWebGl2: (names: string) => `Effects need WebGL 2, which this browser lacks: ${names}`,
    invalid: (names: string) => `Shaders that do not compile here are skipped: ${names}`,
    endless: (names: string, most: number) =>
      `Shaders that loop over ${most} times for a pixel are skipped: ${names}`,
    tooLong: (names: string, most: number) =>
      `Shaders of over ${most} characters are skipped: ${names}`,
    lostContext: (names: string) =>
      `The graphics failed while these shaders ran, so they are turned off: ${names}`,
    tooManyShaders: (names: string, most: number) =>
      `A chart may have ${most} shaders, so these are skipped: ${names}`,
    tooManyEffects: (names: string, most: number) =>
      `At most ${most} effects are drawn at once, so some are skipped: ${names}`,
    unplayable: (names: string) =>
      `This browser cannot play these videos (H.264 in MP4 is safest): ${names}`,
    tooManyVideos: (names: string, most: number) =>
      `A chart may have ${most} videos, so these are skipped: ${names}`,
    tooManyVideosAtOnce: (names: string, most: number) =>
      `At most ${most} videos play at once, so these are skipped: ${names}`,
  },
  shaderLine: (name: string, line: number) => `${name}, line ${line}`,
  effectsAreOff: "The chart's effects and videos are turned off.",
  effectsAreOffForMotion:
    "Effects and videos may flash. They are off, since this device asks for reduced motion.",
  turnOn: "Turn on",
};
