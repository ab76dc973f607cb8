// Sounds and screen-reader texts for a round.

import { explained, signed } from "./gallery.js";

/** @import {Cue} from "/web/core/types.js" */
/** @import {Connection} from "./types.js" */

/**
 * @param {Connection} connection
 * @returns {Cue[]}
 */
export function cues(connection) {
  const { play, seat } = connection.view;
  const awaited = !play.sheet && play.thinking.includes(seat ?? -1);
  const turn = { key: `turn ${play.round} ${play.stage}`, nudge: true };
  return [...roundCues(connection), ...(awaited ? [turn] : [])];
}

/**
 * @param {Connection} connection
 * @returns {Cue[]}
 */
function roundCues({ view: { play, seat } }) {
  const { reveal, round, stage, order, thinking } = play;
  if (reveal) {
    const own = play.elephants.find(({ seats }) => seats.includes(seat ?? -1));
    const move = reveal.moves[own?.elephant ?? -1];
    const says = move && `${signed(move.moved)}: ${explained(move).join(", ")}`;
    return [{ key: `reveal ${reveal.round}`, sound: "reveal", says }];
  }
  if (stage === "vote") return [{ key: `vote ${round}`, sound: "verdict" }];
  const landed = stage === "add" ? order.filter((each) => !thinking.includes(each)) : [];
  return landed.map((each) => ({ key: `card ${round} ${each}`, sound: "card" }));
}
