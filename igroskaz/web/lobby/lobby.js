// The table screen before a game: the invitation on the left, players and settings on the right.

import { tableVoiceLine, voiceBadge } from "../audio/voices.js";
import { gameInfo } from "../core/api.js";
import { h, icon } from "../core/dom.js";
import { errorText, toast } from "../core/toasts.js";
import { formatList, t } from "../core/words.js";
import { actionButton } from "../ui/actions.js";
import { download } from "../ui/download.js";
import { screensOf } from "../ui/games.js";
import { textForm } from "../ui/text_form.js";
import { emptyRoomHint, invitation } from "./invitation.js";
import { firstQuestion, lobbyChoosers, rulesButton } from "./settings.js";

/** @import {Child} from "../core/dom.js" */
/** @import {Connection} from "../core/connection.js" */
/** @import {Player, View} from "../core/types.js" */

// More players than this take the whole right page, and the settings replace the cover picture.
const CROWD = 6;
const CROWD_OF_LONG_NAMES = 2;
const LONG_CHARACTERS = 14; // A longer name is set smaller.

/** @typedef {{connections: Connection[], join: (name: string) => Promise<boolean>}} LocalPlayers */

/**
 * @param {Connection} table
 * @param {LocalPlayers} locals
 * @param {Child} microphone Its chooser.
 */
export function lobby(table, locals, microphone) {
  const { view } = table;
  const players = view.players.filter((player) => !player.left);
  const long = players.some(({ name }) => name.length > LONG_CHARACTERS);
  const crowded = players.length > (long ? CROWD_OF_LONG_NAMES : CROWD);
  const settings = h(".settings", null, lobbyChoosers(table), microphone);
  const cover =
    screensOf(view.game)?.cover?.() ??
    h("img.frontispiece", { src: "/web/pictures/frontispiece.svg", alt: "" });
  return h(
    "main.book.lobby",
    { class: crowded && "crowded" },
    h(
      "section.leaf.title-leaf",
      null,
      !crowded && cover,
      h("h1.title", null, t(`${view.game}.title`)),
      !crowded && h("p.lead", null, t(`${view.game}.about`)),
      invitation(table),
      crowded ? settings : tableVoiceLine(view),
      h(".row.lobby-extras", null, childrenSwitch(table), printButton(table)),
    ),
    h(
      "section.leaf",
      null,
      h("h2.heading", null, t("screens.lobby.company")),
      h(
        "ul.player-list",
        { class: crowded && "crowd", "aria-live": "polite" },
        players.map((player) => playerRow(table, player)),
        queue(view),
        !players.length && h("li.hint", null, emptyRoomHint()),
      ),
      crowded && tableVoiceLine(view),
      actionButton(table, table.offer("guide"), {
        class: ["try", !players.length && "gold large"],
      }),
      h(".newcomers", null, localSeatForm(locals), botButton(table)),
      !crowded && settings,
      h(
        ".row.lobby-start",
        null,
        rulesButton(table, locals.connections),
        startButton(table, players),
      ),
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
function playerRow(table, player) {
  const { name, seat, away, online, local, bot } = player;
  const remove = { class: "round plain", "aria-label": t("screens.lobby.remove", player) };
  const note = away ? "away" : !online && !local && "offline";
  return h(
    "li",
    { key: name, "data-seat": seat, class: note && "absent" },
    voiceBadge(table.view, player),
    h(
      ".who",
      { class: name.length > LONG_CHARACTERS && "long" },
      h("span.name", null, name),
      note
        ? h("small", { "data-absent": note }, t(`screens.lobby.${note}`))
        : bot && h("small.bot-mark", null, t("bots.mark")),
    ),
    local && icon("screen"),
    actionButton(table, table.offer("remove", { player: seat }), remove, icon("close")),
  );
}

/** @param {View} view */
function queue({ guests }) {
  const names = guests.filter(({ queued }) => queued).map(({ name }) => name);
  return (
    names.length > 0 &&
    h("li.hint", { key: "queue" }, t("screens.lobby.queue", { names: formatList(names) }))
  );
}

/**
 * @param {Connection} table
 * @param {Player[]} players
 */
function startButton(table, players) {
  const mode = gameInfo(table.view.game).modes.find(({ name }) => name === table.view.mode);
  const missing = (mode?.min ?? 0) - players.length;
  const start = table.offer("start");
  const unanswered = table.view.first === null && firstQuestion(table.view);
  if (start && missing <= 0 && !unanswered)
    return actionButton(table, start, { class: "primary large" });
  const why =
    missing > 0
      ? t("screens.lobby.too_few", { count: missing })
      : start
        ? unanswered
        : t("screens.lobby.too_many", { count: mode?.max });
  return h("button.button.large", { key: "waiting", disabled: true }, why);
}
