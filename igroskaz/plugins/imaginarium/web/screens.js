// Imaginarium's screens, as the shared pages' `GameScreens`.

export { cues } from "./cues.js";
export { epilogue, verdict } from "./finale.js";
export { cover } from "./lobby/cover.js";
export { pictureChooser as lobby } from "./lobby/picture_chooser.js";
export { phone } from "./phone.js";
export { rules } from "./rules.js";
export { table } from "./table.js";

export const lobbySettings = () => ["printed"];

/** @param {import("/web/core/types.js").View} view */
export const hasSecrets = ({ play }) => !play?.sheet;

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
