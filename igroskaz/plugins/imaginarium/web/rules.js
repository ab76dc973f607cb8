// The rules of the game at hand, in a few lines.

import { h } from "/web/core/dom.js";
import { lookUp, t } from "/web/core/words.js";
import { ruleList } from "/web/ui/help.js";
import { formFlag } from "./gallery.js";

/** @import {Connection} from "./types.js" */

/** @param {Connection} connection */
export function rules(connection) {
  return [steps(connection), flags(connection)];
}

/** @param {Connection} connection */
export function steps({ view: { play, mode } }) {
  /** @type {string[]} */
  const lines = lookUp(`imaginarium.variants.${play.variant}`) ?? [
    ...lookUp("imaginarium.rules"),
    ...[play.variant, mode].flatMap((name) => lookUp(`imaginarium.footnotes.${name}`) ?? []),
  ];
  return ruleList(lines);
}

/** @param {Connection} connection */
function flags(connection) {
  const forms = [...new Set(connection.view.play.track.cells)].filter(Boolean);
  if (!forms.length) return null;
  return [h("p", null, t("imaginarium.footnotes.flags")), h(".row", null, forms.map(formFlag))];
}
