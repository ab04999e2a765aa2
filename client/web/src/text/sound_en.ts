// The words for the sound in a room.

export const soundEn = {
  roomSound: {
    heading: "Sound in the room",
    whoPlays: "Who plays the music",
    policies: { everyone: "Every device", host: "Only this desk" },
    keepOpen: "Phones play only their hit sounds. Keep this page open for the music.",
    fromHost: "The host's speaker plays the music.",
    inHeadphones: "Also in my headphones",
  },
  tuning: {
    start: "Tune phones by microphone",
    explained:
      "Each ready phone whistles once, and is set to match this PC's speaker. Put the phones near the microphone: a metre of distance is 3 ms.",
    pauseFirst: "Pause the room to tune the phones.",
    nobodyReady: "Tuning ends the echo between phones. Tap Ready on each one first.",
    asking: "Allow the microphone if the browser asks. The recording never leaves this page.",
    listening: "Listening. Keep quiet, please.",
    phones: "Phones",
    states: { untuned: "Not tuned", tuned: "Tuned", unheard: "Not heard" },
    nothingChanged: "No phone was changed.",
    hostFaults: {
      insecure:
        "To tune phones, open the desk on the PC that runs chartd, at its localhost address. At this address the browser allows no microphone.",
      refused:
        "The microphone was refused. Allow it with the icon beside the address, and in the system's privacy settings.",
      missing: "No microphone was found. Plug one in, or use “Only this desk”.",
      busy: "The microphone cannot be opened. Another program may be using it.",
      filtered: "This browser filters the microphone's sound. Try another browser.",
      silent: "This browser plays no sound. Check the PC's speaker.",
      interrupted: "The room started to play or lost its connection, so the tuning stopped.",
      unheard:
        "The microphone did not hear this PC's speaker. Turn it up, unplug headphones, and check that the microphone is not muted and has no noise or echo filter on.",
      noisy: "The room was too noisy for this PC's speaker. Turn it up, and ask for quiet.",
      echo: "This PC's speaker was heard mostly as an echo. Clear the way to the microphone.",
      unsteady: "This PC's sound stuttered. Close busy programs, and try again.",
    },
    phoneFaults: {
      unheard:
        "The microphone did not hear the phone. Turn its volume up, and take off headphones.",
      noisy: "The phone was too faint for the noise in the room. Turn it up, and keep quiet.",
      echo: "The phone was heard mostly as an echo. Point its speaker at the microphone.",
      unsteady: "The phone moved, or its sound stuttered. Lay it down, and try again.",
      unplayed: "The phone missed its turn: its sound was off, or its clock was not in sync.",
    },
    keepQuiet: "Tuning the sound. Keep quiet…",
    offsetStays: "Its sound offset stays as it was.",
    tunedTo: (ms: string) => `Tuned by microphone: the sound offset is ${ms} ms.`,
    byMicrophone: "Tuned by microphone",
    undo: "Undo",
  },
};
