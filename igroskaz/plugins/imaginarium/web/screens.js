// Imaginarium's screens, as the shell asks for them.

export { frontispiece } from "./cover.js";
export { cues } from "./cues.js";
export { epilogue, verdict } from "./finale.js";
export { phone } from "./phone.js";
export { rules } from "./rules.js";
export { table } from "./table.js";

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
