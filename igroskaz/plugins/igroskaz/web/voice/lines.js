// What was heard and may belong elsewhere: table talk, a line near a change of teller, and a
// command from an unknown voice. Each shows faintly for a moment, and one tap puts it right.

import { h } from "/web/core/dom.js";
import { t } from "/web/core/words.js";
import { actionButton } from "/web/ui/actions.js";
import { seal } from "/web/ui/controls.js";
import { closeSheet, openSheet } from "/web/ui/sheets.js";

/** @import {Connection, PhraseEntry} from "../types.js" */

const SHOWN_SECONDS = 8;
const NAMED_PLAYERS = 4; // With more to choose from, a seal alone stands for each.

/** @param {Connection} table */
export function heardLine(table) {
  return h(".heard-line", null, whoWasIt(table) || latestLine(table));
}

/**
 * Opens the choices for a line of the tale, if it can still be moved.
 * @param {Connection} table
 * @param {PhraseEntry} entry
 */
export function lineOpener(table, entry) {
  if (!choices(table, entry).length) return null;
  const body = () => [
    h("p.quote", null, entry.text),
    h(".row", null, choices(table, entry, closeSheet)),
  ];
  return () => openSheet("line", () => t("igroskaz.lines.title"), body);
}

/** @param {Connection} table */
function whoWasIt(table) {
  const { players, live } = table.view;
  const { referee } = live;
  const offers = table.offers("identify");
  if (!referee.who_was_it || !offers.length || !table.secondsTo(referee.who_was_it.until)) {
    return null;
  }
  const buttons = offers.map((offer) => {
    const name = table.name(offer.player);
    const props = { "aria-label": name, title: name };
    const face = [seal(players[offer.player]), offers.length <= NAMED_PLAYERS && name];
    return actionButton(table, offer, props, face);
  });
  const words = referee.who_was_it.words;
  return h(
    "div",
    { key: words, "data-who-was-it": true },
    h("p", null, h("b", null, t("igroskaz.lines.who_was_it")), " ", words),
    buttons,
  );
}

/** @param {Connection} table */
function latestLine(table) {
  const entry = table.view.tale.filter((each) => each.type === "phrase").pop();
  if (!entry?.at || entry.ending || !table.secondsTo(entry.at + SHOWN_SECONDS)) return null;
  const sure = entry.typed || entry.voice === entry.seat;
  if (!entry.struck && (sure || !table.offer("move_line", { phrase: entry.id }))) return null;
  const name = entry.struck && table.name(entry.voice);
  return h(
    "div",
    { key: entry.key, "data-talk": entry.struck },
    h("p", null, name && h("b", null, name, " "), entry.text),
    choices(table, entry),
  );
}

/**
 * @param {Connection} table
 * @param {PhraseEntry} entry
 * @param {() => void} [done]
 */
function choices(table, { id, struck }, done) {
  const moves = table.offers("move_line", { phrase: id });
  const buttons = moves.map((move) => {
    const only = struck && moves.length === 1;
    const name = table.name(move.player);
    const words = only ? t("igroskaz.lines.into_tale") : t("igroskaz.lines.give", { name });
    return actionButton(table, move, { done }, words);
  });
  const strike = table.offer("strike", { phrase: id });
  return strike
    ? [...buttons, actionButton(table, strike, { done }, t("igroskaz.lines.talk"))]
    : buttons;
}
