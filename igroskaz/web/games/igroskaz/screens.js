// Igroskaz's screens, as the shell asks for them.

export { coach } from "./coach.js";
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
  "dispute",
  "ending",
  "finish_version",
  "interrupt",
  "lay",
  "object",
  "pass",
  "skip",
  "strike",
  "vote",
];
