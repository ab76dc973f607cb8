// The host's choices in the lobby: the game, its variant and language, who begins, and house rules.

import { catalogue, gameInfo } from "../core/api.js";
import { h } from "../core/dom.js";
import { languageName, lookUp, t } from "../core/words.js";
import { chooser } from "../ui/controls.js";
import { screensOf } from "../ui/games.js";
import { openSheet } from "../ui/sheets.js";

/** @import {Connection} from "../core/connection.js" */
/** @import {Choice, View} from "../core/types.js" */

/** @param {Connection} table */
export function lobbyChoosers(table) {
  return [
    basics(table, ["game", "lang"]),
    firstChooser(table),
    basics(table, ["mode"]),
    screensOf(table.view.game)?.lobby?.(table),
    mainChoosers(table),
  ];
}

/**
 * @param {Connection} table
 * @param {Record<string, unknown>} changes
 */
function configure(table, changes) {
  const action = table.offer("configure");
  if (action) table.act(action, changes);
}

/**
 * The game, its mode and its language, wherever there is more than one to choose from.
 * @param {Connection} table
 * @param {string[]} names
 */
function basics(table, names) {
  const { view } = table;
  /** @type {["game" | "mode" | "lang", [string, string][]][]} */
  const questions = [
    ["game", catalogue.games.map(({ name }) => [name, t(`${name}.title`)])],
    ["mode", gameInfo(view.game).modes.map(({ name }) => [name, t(`${view.game}.modes.${name}`)])],
    ["lang", catalogue.languages.map((lang) => [lang, languageName(lang)])],
  ];
  return questions
    .filter(([name, choices]) => names.includes(name) && choices.length > 1)
    .map(([name, choices]) => {
      const choose = (/** @type {string} */ value) => configure(table, { [name]: value });
      const decided = name === "mode" && view.children;
      return chooser(
        name,
        t(`screens.lobby.${name}`),
        choices,
        view[name],
        decided ? null : choose,
      );
    });
}

/**
 * The house rules that the game wants in the lobby itself. All of them are on the rules sheet.
 * @param {Connection} table
 */
function mainChoosers(table) {
  const shown = screensOf(table.view.game)?.lobbySettings?.(table.view) ?? [];
  return gameInfo(table.view.game)
    .settings.filter(({ name }) => shown.includes(name))
    .map((setting) => settingChooser(table, setting));
}

/**
 * @param {Connection} table
 * @param {import("../core/types.js").Setting} setting
 */
function settingChooser(table, setting) {
  const { game, options, children } = table.view;
  const key = `${game}.settings.${setting.name}`;
  /** @type {[Choice, string][]} */
  const choices = setting.choices.map((value) => [
    value,
    t([`${key}.${value}`, `${key}.value`, "screens.value"], { count: value }),
  ]);
  const chosen = options[setting.name] ?? setting.default;
  const choose = (/** @type {Choice} */ value) =>
    configure(table, { options: { ...options, [setting.name]: value } });
  const decided = children?.settings.includes(setting.name);
  return chooser(setting.name, t(`${key}.title`), choices, chosen, decided ? null : choose);
}

/**
 * A variant that needs the first player to be named has its own question under `first` in its words.
 * @param {View} view
 * @returns {string | undefined}
 */
export function firstQuestion({ game, mode }) {
  return lookUp(`${game}.first.${mode}`);
}

/** @param {Connection} table */
function firstChooser(table) {
  const { players, first } = table.view;
  const question = firstQuestion(table.view);
  /** @type {[number | null, string][]} */
  const choices = players.filter(({ left }) => !left).map(({ seat, name }) => [seat, name]);
  if (!question) choices.unshift([null, t("screens.lobby.lots")]);
  else if (first === null) choices.unshift([null, t("screens.lobby.choose")]);
  const action = table.offer("choose_first");
  const choose = (/** @type {number | null} */ player) => action && table.act(action, { player });
  return chooser("first", question ?? t("screens.lobby.first"), choices, first, choose);
}

/**
 * @param {Connection} table
 * @param {Connection[]} locals
 */
export function rulesButton(table, locals) {
  const title = () => t("screens.lobby.settings");
  const body = () => {
    const settings = gameInfo(table.view.game).settings.map((setting) =>
      settingChooser(table, setting),
    );
    return [
      table.view.children && h("p.hint", null, t("screens.children.decided")),
      h(".settings", null, settings, screensOf(table.view.game)?.tableOptions?.(locals)),
    ];
  };
  const onclick = () => openSheet("settings", title, body);
  return h("button.button.large", { "data-open": "settings", onclick }, title());
}
