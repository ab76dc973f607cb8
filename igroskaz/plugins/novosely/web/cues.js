// Sounds and screen-reader texts for a race. The dice and the news announce themselves.

import { onShow } from "./board.js";

/** @import {Cue} from "/web/core/types.js" */
/** @import {Sound} from "/web/sounds/synth.js" */
/** @import {Connection} from "./types.js" */

/** @type {Record<string, Sound | undefined>} */
const RESULTS = { took: "reveal", stole: "interruption", defended: "reveal", mistake: "verdict" };

/**
 * @param {Connection} connection
 * @returns {Cue[]}
 */
export function cues({ view: { play } }) {
  const { number, phase, verdicts } = onShow(play);
  if (phase === "tumbling") return [{ key: `roll ${number}`, sound: "dice" }];
  return verdicts.map(({ seat, result }) => ({
    key: `${number} ${seat} ${result}`,
    sound: RESULTS[result],
  }));
}
