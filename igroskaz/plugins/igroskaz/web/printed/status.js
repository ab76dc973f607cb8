// What the screens say while printed cards are being entered.

import { h, icon } from "/web/core/dom.js";
import { t, together } from "/web/core/words.js";
import { openEntry, owed } from "./entry.js";

/** @import {Scene} from "../scenes.js" */
/** @import {Line} from "../types.js" */

const MOST_LISTED = 3;

/**
 * Opens the entry of a seat that has cards to enter.
 * @param {Line} line
 * @param {string} [look]
 */
export function enterButton(line, look) {
  const props = { key: "enter", class: look, "data-open": "entry", onclick: () => openEntry(line) };
  return owed(line) > 0 && h("button.button", props, t("box.enter"));
}

/**
 * Stands in the hand for the cards that are not entered yet.
 * @param {Line} line
 */
export function blankCard(line) {
  const count = owed(line);
  const props = {
    "data-pick": true,
    "aria-label": t("box.draw", { count }),
    onclick: () => openEntry(line),
  };
  return count > 0 && h("button.blank-card", props, icon("quill"), `+${count}`);
}

/**
 * @param {Line} line
 * @returns {Scene | null}
 */
export function owingScene(line) {
  const count = owed(line);
  if (!count) return null;
  const buttons = enterButton(line, "primary large");
  return { name: "owing", title: t("box.draw", { count }), buttons };
}

/**
 * Who is reading titles to their phone. The table is deaf meanwhile, and says so.
 * @param {Line} line
 * @returns {Scene | null}
 */
export function dictationScene(line) {
  const seats = line.view.play.dictations
    .filter(({ until }) => line.secondsTo(until) > 0)
    .map(({ seat }) => seat);
  if (!seats.length) return null;
  const text = h("p", null, t("box.dictating", { names: listed(line, seats) }));
  return { name: "dictating", title: t("box.hush"), text };
}

/**
 * Who has cards to enter, in words.
 * @param {Line} line
 */
export function entering(line) {
  const { order, players } = line.view.play;
  const seats = order.filter((seat) => players[seat].owed > 0);
  return seats.length > 0 && t("box.entering", { names: listed(line, seats) });
}

/**
 * @param {Line} line
 * @param {number[]} seats
 */
function listed(line, seats) {
  const names = seats.map((seat) => line.name(seat));
  if (names.length <= MOST_LISTED) return together(names);
  const first = names.slice(0, MOST_LISTED - 1);
  return together([...first, t("box.others", { count: names.length - first.length })]);
}
