// Giving applause: none, one or two for a card.

import { actionButton } from "/web/ui/controls.js";
import { h } from "/web/core/dom.js";
import { t } from "/web/core/words.js";
import { emblem, ribbon } from "./card.js";

/** @import {Card, Line} from "./types.js" */

/**
 * The cards that this seat may applaud, the latest first.
 * @param {Line} line
 */
export function applaudable(line) {
  const ids = new Set(line.offers("applaud").map(({ card }) => card));
  return line.view.play.laid.filter(({ id }) => ids.has(id)).reverse();
}

/**
 * @param {Line} line
 * @param {Card} card
 * @param {boolean} [discreet] On a shared screen, nothing shows who gave what.
 */
export function applauseButtons(line, card, discreet = false) {
  const given = line.view.play.gifts[card.id];
  const offers = line.offers("applaud", { card: card.id });
  if (!offers.length) return [];
  return [0, 1, 2].map((amount) => {
    const props = {
      key: `${card.id} ${amount}`,
      class: "clap",
      "aria-label": t("igroskaz.applause.give", { count: amount, card: card.title }),
      "aria-pressed": discreet ? null : given === amount,
    };
    const face = [amount > 0 && emblem("applause"), amount];
    const offer = offers.find((each) => each.amount === amount);
    return (
      actionButton(line, offer, props, face) ??
      h("button.button", { ...props, disabled: true }, face)
    );
  });
}

/**
 * @param {Line} line
 * @param {Card & {seat: number}} card
 */
export function applauseRow(line, card) {
  return h(
    ".applause-row",
    { key: card.id },
    h(".applauded", null, h("span.name", null, line.name(card.seat)), ribbon(card)),
    applauseButtons(line, card),
  );
}
