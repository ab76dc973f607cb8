// The short rules of the game at hand, and the "what can I say?" card.

import { h } from "../core/dom.js";
import { lookUp, t, wordsOf } from "../core/words.js";
import { iconButton } from "./controls.js";
import { screensOf } from "./games.js";
import { openSheet } from "./sheets.js";

/** @import {Connection} from "../core/connection.js" */

const EXAMPLES_SHOWN = 3;

const rulesTitle = () => t("screens.help.rules");
const commandsTitle = () => t("screens.help.title");

/**
 * The table screen has room for a button to each.
 * @param {Connection} connection
 */
export function helpButtons(connection) {
  const showRules = () => openSheet("rules", rulesTitle, () => rules(connection));
  const showCommands = async () => openSheet("help", commandsTitle, await commandsCard(connection));
  return [
    h("button.button.plain", { "data-open": "rules", onclick: showRules }, rulesTitle()),
    lookUp(`${connection.view.game}.commands`) &&
      h("button.button.plain", { "data-open": "help", onclick: showCommands }, commandsTitle()),
  ];
}

/**
 * A phone has both on one sheet.
 * @param {Connection} connection
 */
export function helpButton(connection) {
  return iconButton("help", rulesTitle(), async () => {
    const card = lookUp(`${connection.view.game}.commands`) && (await commandsCard(connection));
    const body = () => [
      rules(connection),
      card && [h("h3.heading", null, commandsTitle()), card()],
    ];
    openSheet("help", rulesTitle, body);
  });
}

/** @param {string[]} steps */
export function ruleList(steps) {
  const items = steps.map((step) => h("li", null, step));
  return h("ol.rules", null, items);
}

/** @param {Connection} connection */
function rules(connection) {
  const { game, phase } = connection.view;
  const own = phase !== "lobby" && screensOf(game)?.rules?.(connection);
  return own || ruleList(lookUp(`${game}.rules`) ?? []);
}

/** @param {Connection} connection */
async function commandsCard({ view: { game, lang } }) {
  // The listener knows the room's language, whatever this device shows.
  /** @type {{commands: Record<string, string[]>}} */
  const { commands } = await wordsOf(lang);
  /** @param {string} name */
  const command = (name) => {
    const examples = commands[name].slice(0, EXAMPLES_SHOWN).map((say) => h("q", null, say));
    const meaning = h("dt", null, t(`${game}.commands.${name}`));
    return h("div", { key: name }, meaning, h("dd", { lang }, examples));
  };
  const names = Object.keys(lookUp(`${game}.commands`)).filter((name) => commands[name]);
  return () => [
    h("dl.commands", { tabindex: 0 }, names.map(command)),
    h("p.hint", null, t("screens.help.note")),
  ];
}
