// The menu offers every action that no screen draws, so a new one needs only its words.

import { h, icon } from "../core/dom.js";
import { t } from "../core/words.js";
import { actionButton, wordsForm } from "./actions.js";
import { iconButton } from "./controls.js";
import { badge, screensOf } from "./games.js";
import { languageSwitch } from "./language_switch.js";
import { closeSheet, openSheet } from "./sheets.js";

/** @import {Child} from "../core/dom.js" */
/** @import {Connection} from "../core/connection.js" */
/** @import {Action} from "../core/types.js" */

const DRAWN_BY_SHARED_PAGES = [
  "admit",
  "children_off",
  "children_on",
  "choose_first",
  "configure",
  "far_off",
  "far_on",
  "filter_off",
  "filter_on",
  "forget_voices",
  "give_seat",
  "learn_voices",
  "microphone",
  "renew_invitation",
  "reorder",
  "say",
  "start",
];

/**
 * @param {Connection} connection
 * @param {() => Child} more What else this kind of screen keeps there.
 */
export function menuButton(connection, more) {
  const title = () => t("screens.menu.title");
  return iconButton("menu", title(), () =>
    openSheet("menu", title, () => menu(connection, more())),
  );
}

/**
 * @param {Connection} connection
 * @param {Child} more
 */
function menu(connection, more) {
  const drawn = [...DRAWN_BY_SHARED_PAGES, ...(screensOf(connection.view.game)?.drawn ?? [])];
  const actions = connection.view.actions.filter(({ type }) => !drawn.includes(type));
  /** @param {Action} action */
  const control = (action) =>
    "text" in action
      ? wordsForm(connection, action)
      : actionButton(connection, action, { done: closeSheet });
  const { players, guests, role } = connection.view;
  // An undo names the player whose move it takes back, but it is not about them.
  const general = (/** @type {Action} */ action) =>
    role !== "table" || action.type === "undo" || (action.player ?? action.guest) == null;
  const personal = actions.filter((action) => !general(action));
  /** @type {(key: string, who: Child, controls: Child[]) => Child} */
  const person = (key, who, controls) =>
    controls.some(Boolean) &&
    h("li", { key }, h("details", null, h("summary", null, who), h(".row", null, controls)));
  return [
    h(".row", null, actions.filter(general).map(control)),
    h(
      "ul.menu-players",
      null,
      players.map((player) =>
        person(
          player.name,
          [badge(connection.view, player), h("span.name", null, player.name)],
          [
            moveUp(connection, player.seat),
            ...personal.filter((action) => action.player === player.seat).map(control),
          ],
        ),
      ),
      guests.map(({ guest, name }) =>
        person(
          `guest ${guest}`,
          [icon("eye"), h("span.name", null, name)],
          personal.filter((action) => action.guest === guest).map(control),
        ),
      ),
    ),
    more,
    languageSwitch(),
  ];
}

/**
 * Swap a player with the one before them.
 * @param {Connection} connection
 * @param {number} seat
 */
function moveUp(connection, seat) {
  const reorder = connection.offer("reorder");
  /** @type {number[]} */
  const order = [...(connection.view.play?.order ?? reorder?.order ?? [])];
  const place = order.indexOf(seat);
  if (place < 1) return null;
  [order[place - 1], order[place]] = [seat, order[place - 1]];
  return actionButton(connection, reorder, { blanks: { order } });
}
