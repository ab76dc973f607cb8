// A story card, whole or as a ribbon in a line of text.

import { gameInfo } from "/web/core/api.js";
import { h, icon, redraw } from "/web/core/dom.js";
import { t } from "/web/core/words.js";

/** @import {Child, Props} from "/web/core/dom.js" */
/** @import {Card} from "./types.js" */

const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);
document.fonts.addEventListener("loadingdone", redraw);

/** @param {string} word */
function widthInEms(word) {
  ruler.font = "700 100px Vollkorn, Georgia, serif";
  return (ruler.measureText(word).width + 10) / 100;
}

/** @param {string} name A kind of card, "ending", "interrupt" or "applause". */
export function emblem(name) {
  return icon(name, "/web/games/igroskaz/emblems.svg");
}

/**
 * @param {Card} card
 * @param {Props} [props] With `onclick`, the card is a button.
 */
export function cardFace(card, props = {}) {
  const picture = gameInfo("igroskaz").about.pictures.includes(card.id)
    ? h("img", { src: `/web/games/igroskaz/pictures/${encodeURIComponent(card.id)}.svg`, alt: "" })
    : emblem(card.kind);
  // The title is set as large as its widest word allows.
  const words = card.title.split(/[\s/]/);
  const vars = {
    ems: Math.max(...words.map(widthInEms)),
    letters: Math.max(...words.map(({ length }) => length)),
    lines: words.length,
  };
  const own = { key: card.id, "data-card": card.id, "data-kind": card.kind, vars, measured: true };
  const mark = { role: "img", "aria-label": t("igroskaz.interrupt_card") };
  return h(
    props.onclick ? "button.card" : "div.card",
    { ...own, ...props },
    h("span.card-picture", null, picture),
    h(
      "span.card-title",
      null,
      h(
        "span",
        null,
        card.title.split("/").map((part, n) => [n > 0 && ["/", h("wbr")], part]),
      ),
    ),
    h("span.card-kind", null, t(`igroskaz.kinds.${card.kind}`)),
    card.interrupt && h("span.card-mark", mark, emblem("interrupt")),
  );
}

/**
 * @param {Card} card
 * @param {Props} [props]
 * @param {Child} [more]
 */
export function ribbon(card, props, more) {
  const own = { key: card.id, "data-card": card.id, "data-kind": card.kind };
  return h("span.ribbon", { ...own, ...props }, emblem(card.kind), card.title, more);
}

/**
 * A count of applause. A new count is a new element, which restarts its animation.
 * @param {number} count
 */
export function applause(count) {
  const props = { role: "img", "aria-label": t("igroskaz.applause.count", { count }) };
  return h(
    "span.applause",
    { ...props, "data-applause": count },
    h(
      "span.applause-count",
      { key: count, class: count > 0 && "earned" },
      emblem("applause"),
      count,
    ),
  );
}
