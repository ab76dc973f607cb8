// Giving applause: none, one or two for a card.

import { h } from "/web/core/dom.js";
import { t } from "/web/core/words.js";
import { actionButton } from "/web/ui/actions.js";
import { emblem, ribbon } from "./card.js";

/** @import {Card, Connection} from "./types.js" */

/**
 * The cards that this seat may applaud, the latest first.
 * @param {Connection} connection
 */
export function applaudable(connection) {
  const ids = new Set(connection.offers("applaud").map(({ card }) => card));
  return connection.view.play.laid.filter(({ id }) => ids.has(id)).reverse();
}

/**
 * @param {Connection} connection
 * @param {Card} card
 * @param {boolean} [discreet] On a shared screen, nothing shows who gave what.
 */
export function applauseButtons(connection, card, discreet = false) {
  const given = connection.view.play.gifts[card.id];
  const offers = connection.offers("applaud", { card: card.id });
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
      actionButton(connection, offer, props, face) ??
      h("button.button", { ...props, disabled: true }, face)
    );
  });
}

/**
 * @param {Connection} connection
 * @param {Card & {seat: number}} card
 */
export function applauseRow(connection, card) {
  return h(
    ".applause-row",
    { key: card.id },
    h(".applauded", null, h("span.name", null, connection.name(card.seat)), ribbon(card)),
    applauseButtons(connection, card),
  );
}
