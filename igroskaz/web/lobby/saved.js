// The host's saved games: resume, export, import, delete or restore one, or open a new room.

import { fetchApi, request, roomPath } from "../core/api.js";
import { h } from "../core/dom.js";
import { toast } from "../core/toasts.js";
import { language, t } from "../core/words.js";
import { download } from "../ui/download.js";
import { openSheet } from "../ui/sheets.js";
import { shownCode } from "./invitation.js";
import { asHost, openNewRoom, reopenRoom, repairRoom } from "./rooms.js";

/**
 * @typedef {object} Saved
 * @property {string} code
 * @property {number} [saved] When, in Unix time.
 * @property {number} [deleted] When it went to the trash.
 * @property {string | null} [problem]
 * @property {boolean} [repairable]
 * @property {boolean} [in_play] A screen is connected to it.
 * @property {string} [game]
 * @property {string} [phase]
 * @property {string[]} [players]
 */

/** @type {{rooms: Saved[], total: number, deleted: Saved[]}} */
let list = { rooms: [], total: 0, deleted: [] };
/** @type {string | null} The deleted room whose erasure waits to be confirmed. */
let erasing = null;

/** @param {string} [current] The code of the room on the screen. */
export function savedGamesButton(current) {
  const title = () => t("screens.saved.title");
  const onclick = () =>
    asHost(async (token) => {
      await load(token);
      openSheet("saved", title, () => sheet(current));
    });
  return h("button.button", { key: "saved", "data-open": "saved", onclick }, title());
}

/** @param {string} token */
async function load(token) {
  [erasing, list] = [null, await request("/rooms", { token })];
}

/** @param {string} token */
async function loadMore(token) {
  const offset = list.rooms.filter(({ deleted }) => !deleted).length;
  const { rooms, total } = await request(`/rooms?offset=${offset}`, { token });
  const known = new Set(list.rooms.map(({ code }) => code));
  list.total = total + list.rooms.length - offset;
  list.rooms.push(...rooms.filter((/** @type {Saved} */ { code }) => !known.has(code)));
  // A game that was saved meanwhile has moved to the first page, and the rest down by one.
  if (list.rooms.length === known.size) await load(token);
}

/** @param {string} [current] */
function sheet(current) {
  const { rooms, total, deleted } = list;
  const more = t("screens.saved.more", { shown: rooms.length, total });
  return [
    h(
      ".row",
      null,
      button("new_room", () => openNewRoom(current)),
      importButton(),
    ),
    h(
      "ul.saved",
      null,
      rooms.map((room) => row(room, controls(room, current))),
    ),
    rooms.length < total && button("more", () => asHost(loadMore), more),
    deleted.length > 0 &&
      h(
        "details.trash",
        null,
        h("summary", null, t("screens.saved.trash", { count: deleted.length })),
        h(
          "ul.saved",
          null,
          deleted.map((room) => row(room, trashControls(room))),
        ),
      ),
  ];
}

/**
 * @param {Saved} room
 * @param {import("../core/dom.js").Child} buttons
 */
function row({ code, saved, deleted, problem, game, phase, players = [] }, buttons) {
  const date = new Date((saved ?? deleted ?? 0) * 1000);
  const when = date.toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const state = deleted ? "deleted" : phase;
  return h(
    "li",
    { key: code, "data-room": code },
    h(
      "div",
      null,
      h("strong", null, game ? `${t(`${game}.title`)} · ${t(`screens.saved.${state}`)}` : code),
      h("p", null, problem ?? players.join(", ")),
      h("p.hint", null, `${shownCode(code)} · ${when}`),
    ),
    buttons,
  );
}

/**
 * A deleted room keeps its row, so that the next one's Delete never slides under the pointer.
 * @param {Saved} room
 * @param {string} [current]
 */
function controls(room, current) {
  const { code, problem, repairable, in_play, deleted } = room;
  /** @type {(path: string, method: string, deleted?: number) => () => void} */
  const change = (path, method, deleted) => () =>
    asHost(async (token) => {
      await request(path, { token, method });
      room.deleted = deleted;
    });
  if (deleted) return button("restore", change(`${roomPath(code)}/restore`, "POST"));
  const here = code === current;
  return [
    here && !problem && h("span.hint", null, t("screens.saved.here")),
    !here && !problem && button("take_up", () => reopenRoom(code, current)),
    repairable && button("repair", () => repairRoom(code)),
    !problem && button("export", () => asHost((token) => download({ code, token }, "export"))),
    !here && !in_play && button("delete", change(roomPath(code), "DELETE", Date.now() / 1000)),
  ];
}

/** @param {Saved} room */
function trashControls({ code }) {
  /** @type {(path: string, method: string) => () => void} */
  const change = (path, method) => () =>
    asHost(async (token) => {
      await request(path, { token, method });
      await load(token);
    });
  if (erasing !== code) {
    return [
      button("restore", change(`${roomPath(code)}/restore`, "POST")),
      button("erase", () => (erasing = code)),
    ];
  }
  // Cancel takes the place of the button that was just pressed.
  return [
    button("erase_for_good", change(`/trash/${encodeURIComponent(code)}`, "DELETE")),
    button("keep", () => (erasing = null), t("screens.cancel")),
  ];
}

function importButton() {
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) =>
    asHost(async (token) => {
      const file = target.files?.[0];
      if (!file) return;
      const body = await file.arrayBuffer();
      target.value = ""; // So that the same file can be chosen again.
      const { code } = await (await fetchApi("/import", { token, body })).json();
      await load(token);
      toast(t("screens.saved.imported", { code }));
    });
  const input = h("input", { type: "file", name: "saved-game", onchange });
  return h("label.button.file-button", null, t("screens.saved.import"), input);
}

/**
 * The second click of a double click does nothing.
 * @param {string} name
 * @param {() => unknown} press
 */
function button(name, press, words = t(`screens.saved.${name}`)) {
  const onclick = (/** @type {MouseEvent} */ { detail }) => detail < 2 && press();
  return h("button.button", { key: name, "data-action": name, onclick }, words);
}
