// The short rules, and the grown-ups' page: a handicap, and reading the dice out.

import { h } from "/web/core/dom.js";
import { lookUp, t } from "/web/core/words.js";
import { chooser } from "/web/ui/controls.js";
import { ruleList } from "/web/ui/help.js";
import { openSheet } from "/web/ui/sheets.js";
import { house, picture } from "./pictures.js";
import { chooseReading, ownVoice, readsOut } from "./read_out.js";

/** @import {Connection} from "./types.js" */

const DELAYS_SECONDS = [0, 1, 2, 3, 5, 8];
const EXAMPLE = "logs-red-flowers";

/** @type {WeakMap<Connection, number>} The handicap that each seat chose, for the games that follow. */
const delays = new WeakMap();
/** @type {Set<string>} */
const restored = new Set();

/**
 * @param {Connection} screen
 * @param {Connection[]} seats Those that play on this device.
 */
export function optionsButton(screen, seats) {
  const title = () => t("novosely.options");
  const props = {
    title: title(),
    "aria-label": title(),
    "data-open": "handicap",
    onclick: () => openSheet("handicap", title, () => options(screen, seats)),
    drawn: () => seats.forEach(restoreDelay),
  };
  return h(".nv-sheets", null, h("button.button.round.plain", props, picture("hourglass")));
}

/** @param {Connection} screen */
export function rules({ view }) {
  /** @type {string[]} */
  const all = lookUp("novosely.rules");
  // With one die, the rules in the middle, of mistakes and of "?", do not apply.
  const steps = view.play?.dice === 1 ? [all[0], ...all.slice(-1)] : all;
  return [
    h(
      ".nv-example",
      null,
      EXAMPLE.split("-").map((face) => picture(`face-${face}`)),
      picture("onward"),
      house(EXAMPLE),
    ),
    ruleList(steps),
    h("p.lead", null, t(`novosely.variants.${view.mode}`)),
    h("p.hint", null, t("novosely.by_voice")),
    view.role === "table" && h("p.hint", null, t("novosely.by_tablet"), " ", t("novosely.by_keys")),
  ];
}

/**
 * @param {Connection} screen
 * @param {Connection[]} seats
 */
function options(screen, seats) {
  /** @type {[number, string][]} */
  const lengths = DELAYS_SECONDS.map((seconds) => [
    seconds,
    seconds ? t("novosely.seconds", { seconds }) : t("novosely.no_delay"),
  ]);
  /** @type {[boolean, string][]} */
  const answers = [
    [true, t("novosely.on")],
    [false, t("novosely.off")],
  ];
  const handicaps = seats.map((seat) => {
    const action = seat.offer("handicap");
    if (!action) return null;
    const title = t("novosely.delay", { name: seat.name(seat.view.seat) });
    return chooser(`delay-${seat.view.seat}`, title, lengths, action.seconds, (seconds) => {
      delays.set(seat, seconds);
      seat.act(action, { seconds });
    });
  });
  return [
    h("p.hint", null, t("novosely.delay_hint")),
    h(".settings", null, handicaps),
    ownVoice()
      ? chooser("read_out", t("novosely.read_out"), answers, readsOut(screen), chooseReading)
      : h("p.hint", null, t("novosely.no_voice")),
  ];
}

/** @param {Connection} seat */
function restoreDelay(seat) {
  const action = seat.offer("handicap");
  const game = `${seat.token} ${seat.view.play.grid.map(({ id }) => id)}`;
  if (!action || restored.has(game)) return;
  restored.add(game);
  const seconds = delays.get(seat);
  if (seconds) seat.act(action, { seconds });
}
