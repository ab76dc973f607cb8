// A picture, and a closer look at it. Its title is never shown, since it would suggest an association.

import { request } from "/web/core/api.js";
import { h, icon, redraw } from "/web/core/dom.js";
import { language, t } from "/web/core/words.js";
import { openSheet } from "/web/ui/sheets.js";

/** @import {Card} from "./types.js" */

/** @type {Map<string, Record<string, string>>} By language and id. */
const descriptions = new Map();

/** @param {string} name */
export function figure(name) {
  return icon(name, "/web/games/imaginarium/figures.svg");
}

/**
 * @param {Card} card
 * @param {"lazy"} [loading]
 */
export function picture(card, loading) {
  const src = `/api/pictures/${encodeURIComponent(card.id)}`;
  return h("img.im-picture", {
    key: card.id,
    loading,
    src,
    alt: describe(card),
    draggable: "false",
  });
}

/**
 * @param {Card[]} cards
 * @param {number} index Of the one to show first.
 * @param {(card: Card) => void} [turned] Is told of each picture that the player pages to.
 */
export function lookCloser(cards, index, turned) {
  /** @type {(by: number, name: string) => import("/web/core/dom.js").Child} */
  const turn = (by, name) => {
    const onclick = () => {
      index = (index + by + cards.length) % cards.length;
      turned?.(cards[index]);
    };
    const props = { key: name, class: name, "aria-label": t(`imaginarium.${name}`), onclick };
    return cards.length > 1 && h("button.button.round", props, figure("next"));
  };
  openSheet(
    "closer",
    () => t("imaginarium.picture", { number: index + 1 }),
    () => h(".im-closer", null, turn(-1, "earlier"), picture(cards[index]), turn(1, "later")),
  );
}

/**
 * The host's own pictures have only their titles.
 * @param {Card} card
 */
function describe(card) {
  const lang = language;
  if (!descriptions.has(lang)) {
    descriptions.set(lang, {});
    request(`/descriptions/${lang}`).then(
      (loaded) => {
        descriptions.set(lang, loaded);
        redraw();
      },
      () => descriptions.delete(lang),
    );
  }
  return descriptions.get(lang)?.[card.id] ?? card.title;
}
