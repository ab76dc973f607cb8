// The rules of the game at hand, in a few lines.

import { h } from "/web/core/dom.js";
import { ruleList } from "/web/ui/help.js";
import { lookUp, t } from "/web/core/words.js";
import { formFlag } from "./gallery.js";

/** @import {Line} from "./types.js" */

/** @param {Line} line */
export function rules(line) {
  return [steps(line), flags(line)];
}

/** @param {Line} line */
export function steps({ view: { play, mode } }) {
  /** @type {string[]} */
  const lines = lookUp(`imaginarium.variants.${play.variant}`) ?? [
    ...lookUp("imaginarium.rules"),
    ...[play.variant, mode].flatMap((name) => lookUp(`imaginarium.footnotes.${name}`) ?? []),
  ];
  return ruleList(lines);
}

/** @param {Line} line */
function flags(line) {
  const forms = [...new Set(line.view.play.track.cells)].filter(Boolean);
  if (!forms.length) return null;
  return [h("p", null, t("imaginarium.footnotes.flags")), h(".row", null, forms.map(formFlag))];
}
