// Igroskaz's screens, as the shared pages' `GameScreens`.

export { coach } from "./coach/coach.js";
export { cues } from "./cues.js";
export { deckChooser as lobby } from "./decks/chooser.js";
export { localPromptsChooser as tableOptions } from "./local_prompts.js";
export { phone } from "./phone.js";
export { table } from "./table.js";
export { epilogue } from "./tale.js";

export const lobbySettings = () => ["printed"];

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
  "move_line",
];
