// The scorekeeper's sheet for printed pictures. It asks one question at a time, and a tap on a
// number answers it: first each vote, then whose card lay where.

import { h, redraw } from "/web/core/dom.js";
import { t } from "/web/core/words.js";
import { actionButton } from "/web/ui/actions.js";
import { colourOf, seal } from "/web/ui/controls.js";

/** @import {Action} from "/web/core/types.js" */
/** @import {Connection, Sheet} from "./types.js" */

/**
 * @typedef {{seat: number, asks: "vote" | "card", number: number | null}} Blank
 * @typedef {{moment: string, blanks: Blank[], current: Blank | undefined}} Filling
 */

/** @type {Filling} */
let filling = { moment: "", blanks: [], current: undefined };

/**
 * @param {Connection} connection
 * @param {Sheet} sheet
 * @param {Action} score
 */
export function scoresheet(connection, sheet, score) {
  follow(connection, sheet);
  const { blanks, current } = filling;
  const numbers = Array.from({ length: sheet.cards }, (_, n) => n + 1);
  /** @param {KeyboardEvent} event */
  const onkeydown = ({ key, ctrlKey, metaKey, altKey }) => {
    if (numbers.includes(Number(key)) && !(ctrlKey || metaKey || altKey)) answer(Number(key));
  };
  const question = current
    ? t(`imaginarium.sheet.ask_${current.asks}`, { name: connection.name(current.seat) })
    : t("imaginarium.sheet.filled");
  const pad = numbers.map((number) => {
    const props = { key: number, "data-number": number, onclick: () => answer(number) };
    return h("button.button.gold", props, number);
  });
  const move = {
    class: "primary large",
    blanks: answers(connection, numbers),
    drawn: (/** @type {HTMLElement} */ button, /** @type {boolean} */ isNew) =>
      isNew && button.focus(),
  };
  return h(
    "section.scoresheet",
    { onkeydown, tabindex: -1, drawn: settle, "aria-labelledby": "scoresheet-question" },
    h("h2.name", { id: "scoresheet-question", "aria-live": "polite" }, question),
    h(".scoresheet-pad", null, current ? pad : actionButton(connection, score, move)),
    h(
      "ul.scoresheet-rows",
      null,
      sheet.rows.map(({ seat }) =>
        h(
          "li",
          { key: seat, vars: colourOf(seat) },
          h(
            "p",
            null,
            seal(connection.view.players[seat]),
            h("span.name", null, connection.name(seat)),
          ),
          blanks.filter((blank) => blank.seat === seat).map((blank) => cell(connection, blank)),
        ),
      ),
    ),
  );
}

/**
 * Clear a new sheet, and focus it so that number keys work at once.
 * @param {HTMLElement} sheet
 * @param {boolean} isNew
 */
function settle(sheet, isNew) {
  if (isNew) {
    filling.moment = "";
    redraw();
  }
  if (document.activeElement === document.body) sheet.focus({ preventScroll: true });
}

/**
 * Clear the sheet when the round or the players change.
 * @param {Connection} connection
 * @param {Sheet} sheet
 */
function follow({ view: { play } }, sheet) {
  const moment = JSON.stringify([play.round, play.leader, sheet]);
  if (filling.moment === moment) return;
  /** @type {(seat: number, asks: Blank["asks"], length: number) => Blank[]} */
  const of = (seat, asks, length) => Array.from({ length }, () => ({ seat, asks, number: null }));
  const leads = (/** @type {{seat: number}} */ { seat }) => Number(seat === play.leader);
  const leaderFirst = [...sheet.rows].sort((a, b) => leads(b) - leads(a));
  const blanks = [
    ...sheet.rows.flatMap(({ seat, votes }) => of(seat, "vote", Number(votes))),
    ...leaderFirst.flatMap(({ seat, cards }) => of(seat, "card", cards)),
  ];
  filling = { moment, blanks, current: blanks[0] };
}

/**
 * A card has one owner, so whoever was said to own this one is asked again.
 * @param {number} number
 */
function answer(number) {
  const { blanks, current } = filling;
  if (!current) return;
  const former = blanks.find((each) => each.asks === "card" && each.number === number);
  if (former && current.asks === "card") former.number = null;
  current.number = number;
  filling.current = blanks.find((each) => each.number === null);
}

/**
 * @param {Connection} connection
 * @param {number[]} numbers
 */
function answers(connection, numbers) {
  const of = (/** @type {string} */ asks) => filling.blanks.filter((each) => each.asks === asks);
  return {
    owners: numbers.map((number) => of("card").find((it) => it.number === number)?.seat ?? null),
    votes: connection.view.players.map(
      ({ seat }) => of("vote").find((it) => it.seat === seat)?.number ?? null,
    ),
  };
}

/**
 * @param {Connection} connection
 * @param {Blank} blank
 */
function cell(connection, blank) {
  const { seat, asks, number } = blank;
  const props = {
    "data-blank": `${asks} ${seat}`,
    "aria-pressed": blank === filling.current,
    onclick: () => (filling.current = blank),
  };
  return h(
    "button.button",
    props,
    h("span.visually-hidden", null, connection.name(seat)),
    h("small", null, t(`imaginarium.sheet.${asks}`)),
    h("b", null, number ?? "?"),
  );
}
