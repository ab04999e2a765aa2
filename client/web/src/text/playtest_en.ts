// The words of the playtest's feedback: results, marks, changes and retests.

import { counted } from "./counted";

const side = (ms: number): string => `${Math.abs(Math.round(ms))} ms ${ms < 0 ? "early" : "late"}`;

export const playtestEn = {
  list: (items: string[]) => items.join(", "),
  beats: (from: string, to: string) => (from === to ? `beat ${from}` : `beats ${from} to ${to}`),
  lines: (lines: number[]) => `${lines.length === 1 ? "Line" : "Lines"} ${lines.join(", ")}`,
  layer: (index: number) => `layer ${index}`,
  lookHere: "Show this place at the desk. The room does not move",
  watch: "Watch this passage with the players' fingers. The room does not move",
  loopForRoom: "Loop this place for the room",

  // Revisions
  shownRevision: "Revision to show",
  showRevision: "Show this revision at the desk",
  wasPlayed: "played",
  played: (runs: number) => `played, ${counted("run")(runs)}`,
  showsOther: (shown: number, inRoom: number | undefined) =>
    `These tabs show rev ${shown}.${inRoom === undefined ? "" : ` The room stays on rev ${inRoom}.`}`,
  followRoom: "Show the room's revision",
  wasLine: (index: number) => `was line ${index}`,
  movedLines: (moves: string[]) => `Lines with new numbers: ${moves.join(", ")}`,
  noChanges: "The two charts are the same.",

  // Findings
  dismiss: "Dismiss this finding for all revisions",
  bringBack: "Bring this finding back",
  dismissed: (count: number) => `Dismissed (${count})`,

  // Results
  scope: "Results of",
  scopes: { series: "All revisions", revision: "This revision" },
  rate: "Rate of the results",
  fullSpeed: "Full speed",
  allRates: "All rates",
  person: "Person",
  everyone: "Everyone",
  absentPerson: "Someone with no results here",
  runCount: counted("run"),
  carried: (count: number, revisions: number[]) =>
    `${counted("result")(count)} carried over from rev ${revisions.join(", ")}`,
  otherRates: (count: number) => `${counted("result")(count)} at other rates left out`,
  notCounted: (revisions: number[]) => `Rev ${revisions.join(", ")} could not be counted`,
  nobodyPlayed: {
    series: "Nobody has played this chart yet. Misses, timing and marks appear here.",
    revision: "Nobody has played this revision yet.",
  },
  nothingInFilter: "No result fits these filters.",
  heatMap: "Misses over the song",
  hitPlot: "Each hit's error",
  hitSample: (shown: number, total: number) => `${shown} of ${total} hits`,
  hitPlotKey: (ms: number) => `the band is ±${ms} ms, the white line the median`,
  median: (ms: string) => `median ${ms} ms`,

  // Spots
  spots: "Trouble spots",
  noSpots: "No passage stands out.",
  missedBy: (names: string) => `Missed by ${names}`,
  leans: (ms: number) => `hit ${side(ms)}`,
  leanExplained: "Compared with the rest of the song",
  markCount: counted("mark"),
  changed: "changed",
  before: "Before",
  after: "After",
  notPlayed: "not played yet",
  moreFindings: (count: number) => `${counted("more finding")(count)} here`,
  showAllSpots: (count: number) => `Show all ${count}`,

  // The offset
  offset: "Offset",
  offsetNow: (ms: string) => `now ${ms} ms`,
  fromPlayers: "From the players",
  fromMusic: "From the music",
  everyoneHits: (ms: number) => `Everyone hits about ${side(ms)}.`,
  noCommonLean: "They do not all lean one way, so they suggest no change.",
  tooFewPeople: "Advice needs two people with five timed hits each.",
  counted: (names: string) => `Counted: ${names}.`,
  notCalibrated: (names: string) =>
    `Not known to have calibrated: ${names}. A phone's own delay looks like a wrong offset.`,
  allCalibrated: "All of them have calibrated.",
  musicLags: (ms: number) =>
    `The music comes ${Math.abs(ms)} ms ${ms < 0 ? "before" : "after"} the notes.`,
  musicFits: "The offset fits the music.",
  musicInDoubt: "That is in doubt, so listen first.",
  musicUnclear: "The music gives no clear answer. The Timing tab has more.",
  disagree: "The two disagree. Trust the music, and ask the players to calibrate.",
  write: (file: string, field: string, from: number, to: number) =>
    `In ${file}, change ${field} from ${from} to ${to}.`,
  calibration: { yes: "calibrated", no: "not calibrated", unknown: "calibration unknown" },
  isCounted: { yes: "counted", no: "not counted" },

  // Marks
  marks: "Marks",
  noMarks: "A player marks a place with the flag beside the pause sign.",
  resolvedMarks: (count: number) => `Resolved (${count})`,
  noComment: "No comment",
  newMark: "Comment on the moment in the picture",
  markAt: (time: string) => `Mark ${time}`,
  answer: "Answer",
  answerHint: "Your answer",
  send: "Send",
  sending: "Sending…",
  resolve: "Resolve",
  reopen: "Open again",
  resolved: "Resolved",
  deleteMark: "Delete this mark",
  deleteAnswer: "Delete this answer",
  confirmDeleteMark: (name: string) => `Delete the mark by ${name}, with its answers?`,
  confirmDeleteAnswer: (name: string) => `Delete the answer by ${name}?`,

  // Retests
  changedPassages: "Changed passages",
  changedSince: (count: number, revision: number) =>
    `${counted("passage")(count)} changed since rev ${revision}`,
  unchangedSince: (revision: number) => `No note has changed since rev ${revision} was played.`,
  retest: "Retest the changes",
  retestExplained: "Takes the room through each of them, with a run-up.",
  retestNeedsRoom: "The room is on another revision. Go to this one under Revisions to retest it.",
  retesting: (number: number, count: number) => `Retest: passage ${number} of ${count}`,
  retestWaits: "Retest: waiting until everyone is ready",
  stopRetest: "Stop the retest",
  retestDone: "The retest is over.",
  retestLeft: "The retest has ended, since the room was taken elsewhere.",
};
