// Sounds and screen-reader texts for a tale. The stage announces prompts and votes by itself.

import { t } from "/web/core/words.js";
import { identity, livePrompts } from "./prompts.js";
import { verdictWords } from "./tale.js";

/** @import {Cue} from "/web/core/types.js" */
/** @import {Entry, Connection} from "./types.js" */

/**
 * @param {Connection} connection
 * @returns {Cue[]}
 */
export function cues(connection) {
  const { play, tale, seat, options } = connection.view;
  const handedOver = seat === play.storyteller && play.reason !== "interrupt";
  const telling =
    seat === play.storyteller
      ? t("igroskaz.scenes.your_turn")
      : t("igroskaz.telling", { name: connection.name(play.storyteller) });
  return [
    ...tale.flatMap((entry) => cuesOf(connection, entry)),
    { key: `turn ${play.turn} ${play.storyteller}`, says: telling, nudge: handedOver },
    ...awaited(connection).map((key) => ({ key, nudge: true })),
    // The table's own connection has no prompts, so its sounds give no hand away.
    ...livePrompts(connection).map((prompt) => {
      // Where saying a title lays the card, its prompt needs no look.
      const nudge = prompt.kind !== "lay" || !options.auto_lay;
      const key = `${identity(prompt)} ${prompt.until}`;
      return /** @type {Cue} */ ({ key, sound: "nudge", nudge });
    }),
  ];
}

/**
 * The keys of whatever else the game waits for this player to do.
 * @param {Connection} connection
 */
function awaited(connection) {
  const { play, seat } = connection.view;
  const asked = seat !== null && play.request?.seat === seat;
  const decides = ["vote", "ask_vote", "accept_ending"].some((type) => connection.offer(type));
  const clock = play.contest?.clock ?? play.finale?.clock;
  return [
    ...(asked ? [`asked ${play.turn} ${play.laid.length} ${play.request?.kind}`] : []),
    ...(decides ? [`decide ${clock?.until}`] : []),
  ];
}

/**
 * @param {Connection} connection
 * @param {Entry} entry
 * @returns {Cue[]}
 */
function cuesOf(connection, entry) {
  const { key } = entry;
  if (entry.type === "vote")
    return [{ key, sound: "verdict", says: verdictWords(connection, entry) }];
  if (entry.type === "ending") return [{ key, sound: "reveal" }];
  if (entry.type !== "card") return [];
  const says = t("igroskaz.laid", { name: connection.name(entry.seat), card: entry.card.title });
  /** @type {Cue[]} */
  const claps = Array.from({ length: entry.applause }, (_, n) => ({
    key: `${key} applause ${n}`,
    sound: "applause",
  }));
  const sound = ["interrupt", "challenge"].includes(entry.how) ? "interruption" : "card";
  return [{ key, sound, says }, ...claps];
}
