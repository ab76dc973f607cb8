// What the screens say while printed cards are being entered.

import { h, icon } from "/web/core/dom.js";
import { formatList, t } from "/web/core/words.js";
import { openEntry, owed } from "./entry.js";

/** @import {Scene} from "../scenes.js" */
/** @import {Connection} from "../types.js" */

const MOST_LISTED = 3;

/**
 * Opens the entry of a seat that has cards to enter.
 * @param {Connection} connection
 * @param {string} [look]
 */
export function enterButton(connection, look) {
  const props = {
    key: "enter",
    class: look,
    "data-open": "entry",
    onclick: () => openEntry(connection),
  };
  return owed(connection) > 0 && h("button.button", props, t("box.enter"));
}

/**
 * Stands in the hand for the cards that are not entered yet.
 * @param {Connection} connection
 */
export function blankCard(connection) {
  const count = owed(connection);
  const props = {
    "data-pick": true,
    "aria-label": t("box.draw", { count }),
    onclick: () => openEntry(connection),
  };
  return count > 0 && h("button.blank-card", props, icon("quill"), `+${count}`);
}

/**
 * @param {Connection} connection
 * @returns {Scene | null}
 */
export function owingScene(connection) {
  const count = owed(connection);
  if (!count) return null;
  const buttons = enterButton(connection, "primary large");
  return { name: "owing", title: t("box.draw", { count }), buttons };
}

/**
 * Who is reading titles to their phone. The table's microphone is ignored meanwhile.
 * @param {Connection} connection
 * @returns {Scene | null}
 */
export function dictationScene(connection) {
  const seats = connection.view.play.dictations
    .filter(({ until }) => connection.secondsTo(until) > 0)
    .map(({ seat }) => seat);
  if (!seats.length) return null;
  const text = h("p", null, t("box.dictating", { names: listed(connection, seats) }));
  return { name: "dictating", title: t("box.hush"), text };
}

/**
 * Who has cards to enter, in words.
 * @param {Connection} connection
 */
export function entering(connection) {
  const { order, players } = connection.view.play;
  const seats = order.filter((seat) => players[seat].owed > 0);
  return seats.length > 0 && t("box.entering", { names: listed(connection, seats) });
}

/**
 * @param {Connection} connection
 * @param {number[]} seats
 */
function listed(connection, seats) {
  const names = seats.map((seat) => connection.name(seat));
  if (names.length <= MOST_LISTED) return formatList(names);
  const first = names.slice(0, MOST_LISTED - 1);
  return formatList([...first, t("box.others", { count: names.length - first.length })]);
}
