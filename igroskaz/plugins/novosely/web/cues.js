// Sounds and screen-reader texts for a race. The dice and the news announce themselves.

import { onShow } from "./results.js";

/** @import {Cue} from "/web/core/types.js" */
/** @import {Sound} from "/web/sounds/synth.js" */
/** @import {Connection} from "./types.js" */

/** @type {Record<string, Sound | undefined>} */
const RESULTS = { took: "reveal", stole: "interruption", defended: "reveal", mistake: "verdict" };

/**
 * @param {Connection} connection
 * @returns {Cue[]}
 */
export function cues({ view: { play, seat } }) {
  const { number, phase, verdicts } = onShow(play);
  if (phase === "tumbling") return [{ key: `roll ${number}`, sound: "dice" }];
  const results = verdicts.map((each) => ({
    key: `${number} ${each.seat} ${each.result}`,
    sound: RESULTS[each.result],
    nudge: each.result === "stole" && each.other === seat,
  }));
  const rolls = play.round.phase === "ready" && play.round.roller === seat;
  return [...results, ...(rolls ? [{ key: `turn ${play.round.number}`, nudge: true }] : [])];
}
