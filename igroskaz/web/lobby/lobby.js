// The table screen before a game: the invitation on the left, players and settings on the right.

import { catalogue, gameInfo, roomPath } from "../core/api.js";
import { h, icon } from "../core/dom.js";
import { errorText, toast } from "../core/toasts.js";
import { languageName, t } from "../core/words.js";
import { actionButton } from "../ui/actions.js";
import { chooser } from "../ui/controls.js";
import { download } from "../ui/download.js";
import { badge, screensOf } from "../ui/games.js";
import { openSheet } from "../ui/sheets.js";
import { textForm } from "../ui/text_form.js";

/** @import {Child} from "../core/dom.js" */
/** @import {Connection} from "../core/connection.js" */
/** @import {LocalPlayers} from "../screens/local_players.js" */
/** @import {Choice, Player, View} from "../core/types.js" */

const CROWD = 6; // More names than this are set smaller.

/** @type {string | null} Who begins, by name: seats shift when somebody leaves the lobby. */
let first = null;

/**
 * @param {Connection} table
 * @param {LocalPlayers} locals
 * @param {Child} microphone Its chooser.
 */
export function lobby(table, locals, microphone) {
  const { view } = table;
  const players = view.players.filter((player) => !player.left);
  return h(
    "main.book.lobby",
    { class: players.length > CROWD && "crowded" },
    h(
      "section.leaf.title-leaf",
      null,
      screensOf(view.game)?.cover?.() ??
        h("img.frontispiece", { src: "/web/pictures/frontispiece.svg", alt: "" }),
      h("h1.title", null, t(`${view.game}.title`)),
      h("p.lead", null, t(`${view.game}.about`)),
      invitation(view),
      h(".row.lobby-extras", null, childrenSwitch(table), printButton(table)),
    ),
    h(
      "section.leaf",
      null,
      h("h2.heading", null, t("screens.lobby.company")),
      h(
        "ul.player-list",
        { class: players.length > CROWD && "crowd", "aria-live": "polite" },
        players.map((player) => guest(table, player)),
        !players.length && h("li.hint", null, t("screens.lobby.nobody")),
      ),
      actionButton(table, table.offer("guide"), {
        class: ["try", !players.length && "gold large"],
      }),
      h(".newcomers", null, localSeatForm(locals), botButton(table)),
      h(
        ".settings",
        null,
        basics(table, ["game", "lang"]),
        firstChooser(players),
        basics(table, ["mode"]),
        screensOf(view.game)?.lobby?.(table),
        mainChoosers(table),
        microphone,
      ),
      h(".row.lobby-start", null, rulesButton(table, locals), startButton(table, players)),
    ),
  );
}

/** @param {View} view */
export function invitation({ code, join_url = "" }) {
  return h(
    ".invitation",
    null,
    h("img.qr", { src: `/api${roomPath(code)}/qr.svg`, alt: t("screens.lobby.qr") }),
    h(
      "div",
      null,
      h("p", null, t("screens.lobby.scan")),
      h("p.address", null, join_url.replace(/^http:\/\//, "")),
      h("p.hint", null, t("screens.join.code")),
      h("p.code", { "data-code": code }, code),
    ),
  );
}

/** @param {LocalPlayers} locals */
export function localSeatForm(locals) {
  const send = { class: "round", "data-action": "join", "aria-label": t("screens.lobby.add") };
  const parts = { name: "local", label: t("screens.lobby.local"), button: icon("plus"), send };
  return textForm(parts, (name) => locals.join(name));
}

/** @param {Connection} table */
function childrenSwitch(table) {
  const { game, children } = table.view;
  return actionButton(
    table,
    table.offer(children ? "children_off" : "children_on"),
    { key: "children", class: "switch", role: "switch", "aria-checked": Boolean(children) },
    h("span", null, t("screens.children.title"), h("small", null, t(`${game}.for_children`))),
  );
}

/** @param {Connection} table */
function printButton(table) {
  const onclick = () =>
    download(table, "cards").then(
      (file) => toast(t("printing.saved", { file })),
      (problem) => toast(errorText(problem)),
    );
  return h("button.button", { "data-save": "cards", onclick }, t("printing.button"));
}

/** @param {Connection} table */
function botButton(table) {
  return actionButton(table, table.offer("add_bot"), {}, icon("bot"), t("screens.actions.add_bot"));
}

/**
 * @param {Connection} table
 * @param {Player} player
 */
function guest(table, player) {
  const props = { class: "round plain", "aria-label": t("screens.lobby.remove", player) };
  return h(
    "li",
    { key: player.name, "data-seat": player.seat, class: !player.online && "absent" },
    badge(table.view, player),
    h("span.name", null, player.name),
    player.local && icon("screen"),
    player.bot && h("span.bot-mark", null, t("bots.mark")),
    actionButton(table, table.offer("remove", { player: player.seat }), props, icon("close")),
  );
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
      /** @param {string} value */
      const choose = (value) => {
        const game = catalogue.games.find((other) => name === "game" && other.name === value);
        configure(table, { [name]: value, ...(game && { mode: game.modes[0].name, options: {} }) });
      };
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

/** @param {Player[]} players */
function firstChooser(players) {
  if (!players.some(({ name }) => name === first)) first = null;
  /** @type {[string, string][]} */
  const choices = players.map(({ name }) => [name, name]);
  choices.unshift(["", t("screens.lobby.lots")]);
  return chooser("first", t("screens.lobby.first"), choices, first ?? "", (name) => (first = name));
}

/**
 * @param {Connection} table
 * @param {LocalPlayers} locals
 */
function rulesButton(table, locals) {
  const title = () => t("screens.lobby.settings");
  const body = () => {
    const settings = gameInfo(table.view.game).settings.map((setting) =>
      settingChooser(table, setting),
    );
    return [
      table.view.children && h("p.hint", null, t("screens.children.decided")),
      h(
        ".settings",
        null,
        settings,
        screensOf(table.view.game)?.tableOptions?.(locals.connections),
      ),
    ];
  };
  const onclick = () => openSheet("settings", title, body);
  return h("button.button.large", { "data-open": "settings", onclick }, title());
}

/**
 * @param {Connection} table
 * @param {Player[]} players
 */
function startButton(table, players) {
  const mode = gameInfo(table.view.game).modes.find(({ name }) => name === table.view.mode);
  const missing = (mode?.min ?? 0) - players.length;
  const start = table.offer("start");
  if (start && missing <= 0) {
    const blanks = { first: players.find(({ name }) => name === first)?.seat ?? null };
    return actionButton(table, start, { class: "primary large", blanks });
  }
  const why =
    missing > 0
      ? t("screens.lobby.too_few", { count: missing })
      : t("screens.lobby.too_many", { count: mode?.max });
  return h("button.button.large", { key: "waiting", disabled: true }, why);
}
