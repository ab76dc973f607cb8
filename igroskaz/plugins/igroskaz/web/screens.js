// Igroskaz's screens, as the shell asks for them.

export { coach } from "./coach/coach.js";
export { cues } from "./cues.js";
export { phone } from "./phone.js";
export { table } from "./table.js";
export { epilogue } from "./tale.js";

export const drawn = [
  "accept",
  "accept_ending",
  "applaud",
  "ask_vote",
  "call",
  "challenge",
  "claim_applause",
  "concede",
  "correct",
  "dictate",
  "dispute",
  "end_dictation",
  "ending",
  "enter",
  "finish_version",
  "forgo",
  "interrupt",
  "lay",
  "object",
  "pass",
  "skip",
  "strike",
  "vote",
  "write_ending",
];
