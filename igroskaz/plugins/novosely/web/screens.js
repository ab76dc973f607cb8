// Novosely's screens, as the shared pages' `GameScreens`. Nothing is secret, so all share one village.

import { h, redraw } from "/web/core/dom.js";
import { colourOf } from "/web/ui/controls.js";
import { board, focusCard } from "./board.js";
import { dice, turn } from "./dice.js";
import { carried, forgetOldPicks, hint, keepDragsOf, pickOnly } from "./drags.js";
import { token } from "./pictures.js";
import { naming, players, street } from "./players.js";
import { news, notePlaying, theft } from "./results.js";
import { optionsButton } from "./sheets.js";

/** @import {Connection} from "./types.js" */

export { cover } from "./cover.js";
export { cues } from "./cues.js";
export { badge } from "./pictures.js";
export { delaysFinale } from "./results.js";
export { rules } from "./sheets.js";

/** @param {import("/web/core/types.js").View} view */
export const lobbySettings = ({ players }) => (players.some(({ bot }) => bot) ? ["bot_speed"] : []);

export const hasSecrets = () => false;

export const drawn = ["cover", "handicap", "move_on", "name", "roll", "seen"];

/** @type {Connection[]} Those that play on the table screen. */
let atTheTable = [];
let byKeyboard = false;

/**
 * @param {Connection} screen
 * @param {Connection[]} locals
 */
export function table(screen, locals) {
  // For a moment, a local seat may still be showing the game before.
  atTheTable = locals.filter(({ view }) => view.game === screen.view.game);
  return h("main.book.nv-table", null, village(screen, atTheTable), carried(screen.view.play));
}

/** @param {Connection} seat */
export function phone(seat) {
  return village(seat, [seat]);
}

/** @param {Connection} connection */
export function epilogue({ view }) {
  return h(
    ".nv-epilogue",
    { class: (view.outcome?.winners.length ?? 0) > 1 && "shared" },
    view.outcome?.winners.map((seat) =>
      h("div", null, token(view.play, seat), street(view.play, seat)),
    ),
  );
}

/**
 * @param {Connection} screen
 * @param {Connection[]} seats Those that play on this device.
 */
function village(screen, seats) {
  const { play, seat } = screen.view;
  notePlaying(screen);
  forgetOldPicks(play);
  const props = {
    "data-round": play.round.number,
    class: [play.order.length > 4 && "crowded", hint() && "hinting"],
    vars: { ...(seat !== null && colourOf(seat)), plots: play.goal },
    drawn: (/** @type {Element} */ _, /** @type {boolean} */ isNew) => {
      keepDragsOf(isNew ? [] : seats);
      // The button that rolled, or that named an owner, has gone and taken the focus with it.
      if (byKeyboard && document.activeElement === document.body) focusCard();
    },
  };
  return h(
    ".nv-frame",
    { measured: true },
    h(
      ".nv",
      props,
      dice(screen, seats),
      news(screen),
      turn(screen, seats),
      h(".nv-meadow", { measured: true }, board(screen, seats), naming(seats), theft(play)),
      players(screen, seats),
      optionsButton(screen, seats),
    ),
  );
}

addEventListener("pointerdown", () => (byKeyboard = false));

// A player's number picks up their animal, wherever the focus is.
addEventListener("keydown", (event) => {
  byKeyboard = true;
  const busy = event.ctrlKey || event.metaKey || event.altKey;
  if (busy || !document.querySelector(".nv-table") || document.querySelector("dialog")) return;
  const seat = atTheTable.find(({ view }) => view.play?.order[Number(event.key) - 1] === view.seat);
  if (!seat) return;
  pickOnly(seat);
  focusCard();
  redraw();
});
