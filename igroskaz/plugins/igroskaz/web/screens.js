// Igroskaz's screens, as the shared pages' `GameScreens`.

export { coach } from "./coach/coach.js";
export { cues } from "./cues.js";
export { deckChooser as lobby } from "./decks/chooser.js";
export { localPromptsChooser as tableOptions } from "./local_prompts.js";
export { phone } from "./phone.js";
export { epilogue, table } from "./table.js";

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
  "confirm",
  "correct",
  "dictate",
  "disown",
  "dispute",
  "end_dictation",
  "ending",
  "enter",
  "finish_version",
  "forgo",
  "identify",
  "interrupt",
  "lay",
  "move_line",
  "object",
  "pass",
  "skip",
  "strike",
  "vote",
  "write",
  "write_ending",
];
