// Small controls that every screen uses: choosers, icon buttons, players' seals and countdowns.

import { h, icon } from "../core/dom.js";
import { t } from "../core/words.js";

/** @import {Connection} from "../core/connection.js" */
/** @import {Choice, Player} from "../core/types.js" */

const PLAYER_COLOURS = 12;

/**
 * A labelled choice of one among several.
 * @template {Choice | null} T
 * @param {string} name
 * @param {string} title
 * @param {[T, string][]} choices Each with its words.
 * @param {T} chosen
 * @param {((choice: T) => void) | null} choose With none, the choice is only shown.
 */
export function chooser(name, title, choices, chosen, choose) {
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => choose?.(choices[target.selectedIndex][0]);
  return h(
    "label.chooser",
    { key: name },
    h("span", null, title),
    // A select cuts a long choice short, so an invisible one lies over words that can wrap.
    h(
      "span.choice",
      { class: !choose && "fixed" },
      h("span", { "aria-hidden": "true" }, choices.find(([value]) => value === chosen)?.[1]),
      h(
        "select",
        { name, value: String(chosen), disabled: !choose, onchange },
        choices.map(([value, text]) => h("option", { key: value, value: String(value) }, text)),
      ),
    ),
  );
}

/**
 * A player's seal: their initial, or a bot's face, on their colour.
 * @param {Player} player
 */
export function seal(player) {
  const initial = player.bot ? icon("bot") : [...player.name][0]?.toLocaleUpperCase();
  return h("span.seal", { "aria-hidden": "true", vars: colourOf(player.seat) }, initial);
}

/** @param {number} seat */
export function colourOf(seat) {
  return { player: `var(--player-${seat % PLAYER_COLOURS})` };
}

/**
 * The seconds left until a game time, in a ring that empties.
 * @param {Connection} connection
 * @param {number} deadline
 * @param {number} wholeSeconds
 */
export function countdown(connection, deadline, wholeSeconds) {
  const left = Math.ceil(connection.secondsTo(deadline));
  const vars = { part: Math.min(1, left / wholeSeconds) };
  const name = t("screens.seconds_left", { count: left });
  return h("span.countdown", { role: "timer", "aria-label": name, vars }, left);
}

/**
 * @param {string} name Of its icon.
 * @param {string} title
 * @param {() => void} onclick
 */
export function iconButton(name, title, onclick) {
  const props = {
    key: name,
    type: "button",
    title,
    "aria-label": title,
    "data-open": name,
    onclick,
  };
  return h("button.button.round.plain", props, icon(name));
}

/**
 * A switch, with a line that explains it.
 * @param {string} name
 * @param {{title: string, about?: string}} words
 * @param {boolean} on
 * @param {() => void} flip
 */
export function toggle(name, { title, about }, on, flip) {
  const props = {
    key: name,
    name,
    type: "button",
    role: "switch",
    "aria-checked": on,
    onclick: flip,
  };
  return h("button.button.switch", props, h("span", null, title, about && h("small", null, about)));
}
