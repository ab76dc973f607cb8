// The table before a game: the invitation on the left page, the company on the right.

import { offered, roomPath } from "../core/api.js";
import { actionButton, chooser, openSheet, textForm } from "../ui/controls.js";
import { deckChooser } from "./decks.js";
import { h, icon } from "../core/dom.js";
import { download } from "../ui/download.js";
import { badge, screensOf } from "../ui/games.js";
import { localPromptsChooser } from "../screens/local_players.js";
import { reason, toast } from "../ui/toasts.js";
import { languageName, t } from "../core/words.js";

/** @import {Child} from "../core/dom.js" */
/** @import {Line} from "../core/connection.js" */
/** @import {Locals} from "../screens/local_players.js" */
/** @import {Choice, Player, View} from "../core/types.js" */

const CROWD = 6; // More names than this are set smaller.

/** @type {string | null} Who begins, by name: seats shift when somebody leaves the lobby. */
let first = null;

/**
 * @param {Line} table
 * @param {Locals} locals
 * @param {Child} microphone Its chooser.
 */
export function lobby(table, locals, microphone) {
  const { view } = table;
  const players = view.players.filter((player) => !player.left);
  return h(
    "main.book.lobby",
    null,
    h(
      "section.leaf.title-leaf",
      null,
      screensOf(view.game)?.frontispiece?.() ??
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
        "ul.company",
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
        deckChooser(table),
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
      h("p.hint", null, t("screens.door.code")),
      h("p.code", { "data-code": code }, code),
    ),
  );
}

/** @param {Locals} locals */
export function localSeatForm(locals) {
  const send = { class: "round", "data-action": "join", "aria-label": t("screens.lobby.add") };
  const parts = { name: "local", label: t("screens.lobby.local"), button: icon("plus"), send };
  return textForm(parts, (name) => locals.join(name));
}

/** @param {Line} table */
function childrenSwitch(table) {
  const { game, children } = table.view;
  return actionButton(
    table,
    table.offer(children ? "children_off" : "children_on"),
    { key: "children", class: "switch", role: "switch", "aria-checked": Boolean(children) },
    h("span", null, t("children.title"), h("small", null, t(`children.${game}`))),
  );
}

/** @param {Line} table */
function printButton(table) {
  const onclick = () =>
    download(table, "cards").then(
      (file) => toast(t("printing.saved", { file })),
      (problem) => toast(reason(problem)),
    );
  return h("button.button", { "data-save": "cards", onclick }, t("printing.button"));
}

/** @param {Line} table */
function botButton(table) {
  return actionButton(table, table.offer("add_bot"), {}, icon("bot"), t("screens.actions.add_bot"));
}

/**
 * @param {Line} table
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
 * @param {Line} table
 * @param {Record<string, unknown>} changes
 */
function configure(table, changes) {
  const action = table.offer("configure");
  if (action) table.act(action, changes);
}

/** @param {View} view */
function infoOf(view) {
  return offered.games.find(({ name }) => name === view.game) ?? offered.games[0];
}

/**
 * The game, its mode and its language, wherever there is more than one to choose from.
 * @param {Line} table
 * @param {string[]} names
 */
function basics(table, names) {
  const { view } = table;
  /** @type {["game" | "mode" | "lang", [string, string][]][]} */
  const questions = [
    ["game", offered.games.map(({ name }) => [name, t(`${name}.title`)])],
    ["mode", infoOf(view).modes.map(({ name }) => [name, t(`${view.game}.modes.${name}`)])],
    ["lang", offered.languages.map((lang) => [lang, languageName(lang)])],
  ];
  return questions
    .filter(([name, choices]) => names.includes(name) && choices.length > 1)
    .map(([name, choices]) => {
      /** @param {string} value */
      const choose = (value) => {
        const game = offered.games.find((other) => name === "game" && other.name === value);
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
 * The house rules that are worth a place in the lobby: printed cards, and how seated bots play.
 * @param {Line} table
 */
function mainChoosers(table) {
  const bots = table.view.players.some(({ bot }) => bot);
  return infoOf(table.view)
    .settings.filter(({ name }) => name === "printed" || (bots && name.startsWith("bot_")))
    .map((setting) => settingChooser(table, setting));
}

/**
 * @param {Line} table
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
 * @param {Line} table
 * @param {Locals} locals
 */
function rulesButton(table, locals) {
  const title = () => t("screens.lobby.settings");
  const body = () => {
    const settings = infoOf(table.view).settings.map((setting) => settingChooser(table, setting));
    return [
      table.view.children && h("p.hint", null, t("children.decided")),
      h(".settings", null, settings, localPromptsChooser(locals)),
    ];
  };
  const onclick = () => openSheet("settings", title, body);
  return h("button.button.large", { "data-open": "settings", onclick }, title());
}

/**
 * @param {Line} table
 * @param {Player[]} players
 */
function startButton(table, players) {
  const mode = infoOf(table.view).modes.find(({ name }) => name === table.view.mode);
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
