// The host's saved games: resume one, delete one, or open a new room.

import { request, roomPath } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { recall, remember } from "../core/local_storage.js";
import { errorText, toast } from "../core/toasts.js";
import { language, t } from "../core/words.js";
import { openSheet } from "../ui/sheets.js";

/** @typedef {{code: string, saved: number, problem: string | null, game?: string, phase?: string, players?: string[]}} Saved */

/** @type {Saved[]} */
let rooms = [];
/** @type {string | null} The room whose deletion waits for a second tap. */
let confirming = null;

/** @param {string} current The code of the room on the screen. */
export function savedGamesButton(current) {
  const title = () => t("screens.saved.title");
  const onclick = () =>
    asHost(async (token) => {
      [confirming, rooms] = [null, (await request("/rooms", { token })).rooms];
      openSheet("saved", title, () => list(current));
    });
  return h("button.button", { key: "saved", "data-open": "saved", onclick }, title());
}

/** @param {string} current */
function list(current) {
  const fresh = { "data-action": "new_room", onclick: () => moveTo(null) };
  return [
    h(
      "ul.saved",
      null,
      rooms.map((room) => entry(room, room.code === current)),
    ),
    h("button.button", fresh, t("screens.saved.new_room")),
  ];
}

/**
 * @param {Saved} room
 * @param {boolean} here
 */
function entry({ code, saved, problem, game, phase, players = [] }, here) {
  const when = new Date(saved * 1000).toLocaleString(language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const resume = () =>
    asHost(async (token) => moveTo(await request(`${roomPath(code)}/table`, { token, body: {} })));
  const remove = () =>
    asHost(async (token) => {
      if (confirming === code) {
        await request(roomPath(code), { token, method: "DELETE" });
        rooms = rooms.filter((room) => room.code !== code);
      }
      confirming = code;
    });
  return h(
    "li",
    { key: code, "data-room": code },
    h(
      "div",
      null,
      h("strong", null, problem ? code : `${t(`${game}.title`)} · ${t(`screens.saved.${phase}`)}`),
      h("p", null, problem ?? players.join(", ")),
      h("p.hint", null, `${code} · ${when}`),
    ),
    here && h("span.hint", null, t("screens.saved.here")),
    !here &&
      !problem &&
      h(
        "button.button",
        { key: "resume", "data-action": "take_up", onclick: resume },
        t("screens.saved.open"),
      ),
    h(
      "button.button",
      {
        key: "delete",
        "data-action": "delete",
        class: confirming === code && "primary",
        onclick: remove,
      },
      t(`screens.saved.${confirming === code ? "sure" : "delete"}`),
    ),
  );
}

/** @param {{code: string, token: string} | null} room With none, the page makes a new one. */
function moveTo(room) {
  remember("table", room);
  location.reload();
}

/** @param {(hostKey: string) => Promise<void>} task */
async function asHost(task) {
  try {
    await task(recall("host-key"));
  } catch (problem) {
    toast(errorText(problem));
  }
  redraw();
}
