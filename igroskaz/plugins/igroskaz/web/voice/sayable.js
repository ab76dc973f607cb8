// Hints at what can be said at this moment, so that nobody needs the manual.

import { h } from "/web/core/dom.js";
import { lookUp, t } from "/web/core/words.js";

/** @import {Connection, Play} from "../types.js" */

/** @param {Connection} table */
export function sayable(table) {
  const { play } = table.view;
  const moment = momentOf(play);
  const names = { by: table.name(play.contest?.by), against: table.name(play.storyteller) };
  /** @type {string[]} */
  const wordings = lookUp(`igroskaz.sayable.${moment}`) ?? [];
  return h(
    "p.sayable",
    { key: moment, "data-moment": moment },
    t("igroskaz.sayable.title"),
    wordings.map((_, n) => [" ", h("q", null, t(`igroskaz.sayable.${moment}.${n}`, names))]),
  );
}

/** @param {Play} play */
function momentOf({ contest, finale, ovation, dispute, challenge, flags, laid, ...play }) {
  if (contest) {
    if (contest.stage !== "vote") return contest.stage;
    return contest.kind === "challenge" ? "challenge" : "vote";
  }
  if (finale?.ending) return "ending";
  if (ovation) return "ovation";
  if (dispute) return "interrupted";
  if (!finale && !play.players[play.storyteller].cards) return "finish";
  if (challenge) return "laid";
  if (flags.length) return "flag";
  return laid.length ? "telling" : "begin";
}
