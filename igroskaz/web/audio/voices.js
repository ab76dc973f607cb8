// Knowing players by voice: the lobby's line to read aloud, the lit seal, and the host's switch.

import { h, icon } from "../core/dom.js";
import { t } from "../core/words.js";
import { actionButton } from "../ui/actions.js";
import { badge } from "../ui/games.js";

/** @import {Connection} from "../core/connection.js" */
/** @import {Player, View} from "../core/types.js" */

/**
 * @typedef {object} Voices
 * @property {boolean} [on] The host lets the game tell voices apart.
 * @property {number[]} [known] The seats that can be recognised.
 * @property {number | null} [speaking] The seat that is talking now.
 * @property {{seat: number, text: string}[]} [lines] What each seat may read aloud in the lobby.
 */

/**
 * A player's badge. It glows while they talk, and has a mark once their voice is known.
 * @param {View} view
 * @param {Player} player
 */
export function voiceBadge(view, player) {
  const { known = [], speaking } = voicesOf(view);
  const isKnown = known.includes(player.seat);
  const mark = { role: "img", "aria-label": t("screens.voices.seal_known") };
  return h(
    "span.voice-badge",
    { "data-speaking": speaking === player.seat, "data-known": isKnown },
    badge(view, player),
    isKnown && h("span.voice-mark", mark, icon("microphone")),
  );
}

/**
 * On a phone in the lobby: its player's line, until their voice is known.
 * @param {View} view
 */
export function phoneVoiceLine(view) {
  const { known = [], lines = [] } = voicesOf(view);
  const line = lines.find(({ seat }) => seat === view.seat);
  if (!line) return null;
  const isKnown = known.includes(line.seat);
  return h(
    ".voice-line",
    { role: "status" },
    voiceBadge(view, view.players[line.seat]),
    h(
      "div",
      null,
      h("p.hint", null, t(`screens.voices.${isKnown ? "known" : "invite"}`)),
      !isKnown && h("q", null, line.text),
    ),
  );
}

/**
 * On the table in the lobby: the line of the next player who has no phone, or a word on the rest.
 * @param {View} view
 */
export function tableVoiceLine(view) {
  const { known = [], lines = [] } = voicesOf(view);
  if (!lines.length) return null;
  const unknown = lines.filter(({ seat }) => !known.includes(seat));
  const line = unknown.find(({ seat }) => view.players[seat].local);
  const hint = line ? "invite_table" : unknown.length ? "on_phones" : "all_known";
  const name = line && view.players[line.seat].name;
  return h(
    ".voice-line",
    { role: "status" },
    h(
      "div",
      null,
      h("p.hint", null, t(`screens.voices.${hint}`, { name })),
      line && h("q", null, line.text),
    ),
  );
}

/**
 * The host's switch, with what it means.
 * @param {Connection} table
 */
export function voicesSwitch(table) {
  const forget = table.offer("forget_voices");
  const action = forget ?? table.offer("learn_voices");
  const props = { key: "voices", class: "switch", role: "switch", "aria-checked": Boolean(forget) };
  const about = t(`screens.voices.${forget ? "about" : "about_off"}`);
  const words = h("span", null, t("screens.voices.title"), h("small", null, about));
  return actionButton(table, action, props, words);
}

/**
 * @param {View} view
 * @returns {Voices}
 */
function voicesOf(view) {
  return /** @type {{voices?: Voices}} */ (view.live).voices ?? {};
}
