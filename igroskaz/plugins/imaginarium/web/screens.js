// Imaginarium's screens, as the shared pages' `GameScreens`.

export { cover } from "./cover.js";
export { cues } from "./cues.js";
export { epilogue, verdict } from "./finale.js";
export { phone } from "./phone.js";
export { rules } from "./rules.js";
export { table } from "./table.js";

export const lobbySettings = () => ["printed"];

export const drawn = [
  "add",
  "associate",
  "correct",
  "finish",
  "say_aloud",
  "score",
  "take_back",
  "unscore",
  "vote",
];
