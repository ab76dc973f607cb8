// What is heard of a tale. The stage announces prompts and votes by itself.

import { t } from "/web/core/words.js";
import { identity, livePrompts } from "./prompts.js";
import { verdictWords } from "./tale.js";

/** @import {Cue} from "/web/core/types.js" */
/** @import {Entry, Line} from "./types.js" */

/**
 * @param {Line} line
 * @returns {Cue[]}
 */
export function cues(line) {
  const { play, tale, seat } = line.view;
  const telling =
    seat === play.storyteller
      ? t("igroskaz.scenes.your_turn")
      : t("igroskaz.telling", { name: line.name(play.storyteller) });
  return [
    ...tale.flatMap((entry) => cuesOf(line, entry)),
    { key: `turn ${play.turn} ${play.storyteller}`, says: telling },
    // The table's own line has no prompts, so its sounds give no hand away.
    ...livePrompts(line).map(
      (prompt) => /** @type {Cue} */ ({ key: `${identity(prompt)} ${prompt.until}`, sound: "nudge" }),
    ),
  ];
}

/**
 * @param {Line} line
 * @param {Entry} entry
 * @returns {Cue[]}
 */
function cuesOf(line, entry) {
  const { key } = entry;
  if (entry.type === "vote") return [{ key, sound: "verdict", says: verdictWords(line, entry) }];
  if (entry.type === "ending") return [{ key, sound: "reveal" }];
  if (entry.type !== "card") return [];
  const says = t("igroskaz.laid", { name: line.name(entry.seat), card: entry.card.title });
  /** @type {Cue[]} */
  const claps = Array.from({ length: entry.applause }, (_, n) => ({
    key: `${key} applause ${n}`,
    sound: "applause",
  }));
  const sound = ["interrupt", "challenge"].includes(entry.how) ? "interruption" : "card";
  return [{ key, sound, says }, ...claps];
}
