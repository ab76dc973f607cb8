// The rules of the game at hand, in a few lines.

import { iconButton, openSheet } from "../../shell/controls.js";
import { h } from "../../shell/dom.js";
import { lookUp, t } from "../../shell/words.js";
import { formFlag } from "./gallery.js";

/** @import {Line} from "./types.js" */

/** @param {Line} line */
export function rulesButton(line) {
  const title = () => t("imaginarium.how_to_play");
  return iconButton("help", title(), () =>
    openSheet("rules", title, () => [rules(line), flags(line)]),
  );
}

/** @param {Line} line */
export function rules({ view: { play, mode } }) {
  /** @type {string[]} */
  const lines = lookUp(`imaginarium.variants.${play.variant}`) ?? [
    ...lookUp("imaginarium.rules"),
    ...[play.variant, mode].flatMap((name) => lookUp(`imaginarium.footnotes.${name}`) ?? []),
  ];
  return h(
    "ol.rules",
    null,
    lines.map((rule) => h("li", null, rule)),
  );
}

/** @param {Line} line */
function flags(line) {
  const forms = [...new Set(line.view.play.track.cells)].filter(Boolean);
  if (!forms.length) return null;
  return [h("p", null, t("imaginarium.footnotes.flags")), h(".row", null, forms.map(formFlag))];
}
