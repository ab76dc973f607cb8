// The menu offers every action that no screen draws, so a new one needs only its words.

import { actionButton, closeSheet, iconButton, openSheet, wordsForm } from "./controls.js";
import { h, icon } from "../core/dom.js";
import { languageSwitch } from "../screens/join.js";
import { badge, screensOf } from "./games.js";
import { t } from "../core/words.js";

/** @import {Child} from "../core/dom.js" */
/** @import {Line} from "../core/connection.js" */
/** @import {Action} from "../core/types.js" */

const DRAWN_BY_THE_SHELL = [
  "children_off",
  "children_on",
  "configure",
  "give_seat",
  "microphone",
  "reorder",
  "say",
  "start",
];

/**
 * @param {Line} line
 * @param {() => Child} more What else this kind of screen keeps there.
 */
export function menuButton(line, more) {
  const title = () => t("screens.menu.title");
  return iconButton("menu", title(), () => openSheet("menu", title, () => menu(line, more())));
}

/**
 * @param {Line} line
 * @param {Child} more
 */
function menu(line, more) {
  const drawn = [...DRAWN_BY_THE_SHELL, ...(screensOf(line.view.game)?.drawn ?? [])];
  const actions = line.view.actions.filter(({ type }) => !drawn.includes(type));
  /** @param {Action} action */
  const control = (action) =>
    "text" in action ? wordsForm(line, action) : actionButton(line, action, { done: closeSheet });
  const { players, guests, role } = line.view;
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
          [badge(line.view, player), h("span.name", null, player.name)],
          [
            moveUp(line, player.seat),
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
 * @param {Line} line
 * @param {number} seat
 */
function moveUp(line, seat) {
  const reorder = line.offer("reorder");
  /** @type {number[]} */
  const order = [...(line.view.play?.order ?? reorder?.order ?? [])];
  const place = order.indexOf(seat);
  if (place < 1) return null;
  [order[place - 1], order[place]] = [seat, order[place - 1]];
  return actionButton(line, reorder, { blanks: { order } });
}
