// Which room the table screen shows. Changing it reloads the page.

import { catalogue, request, roomPath } from "../core/api.js";
import { redraw } from "../core/dom.js";
import { recall, remember } from "../core/local_storage.js";
import { errorText, toast } from "../core/toasts.js";

/** @typedef {{code: string, token: string}} Room */

/**
 * The room that this browser showed last, or else the host's latest, or else a new one.
 * @param {string} hostKey
 * @returns {Promise<Room>}
 */
export async function currentRoom(hostKey) {
  const room = recall("table") ?? (await request("/table", { token: hostKey, body: {} }));
  remember("table", room);
  return room;
}

/** @param {string} [after] The room that is left. Its phones are invited to follow. */
export function openNewRoom(after) {
  return goTo("/rooms", {
    game: catalogue.games[0].name,
    lang: catalogue.lang,
    lobby: true,
    after,
  });
}

/**
 * @param {string} code
 * @param {string} [after]
 */
export function reopenRoom(code, after) {
  return goTo(`${roomPath(code)}/table`, { after });
}

/**
 * Open a damaged room at its last good state.
 * @param {string} code
 */
export function repairRoom(code) {
  return goTo(`${roomPath(code)}/repair`, {});
}

/** @param {Room | null} room With none, the server chooses. */
export function showRoom(room) {
  remember("table", room);
  location.reload();
}

/**
 * Do something that needs the host's key, and show why if it fails.
 * @param {(hostKey: string) => Promise<unknown>} task
 */
export async function asHost(task) {
  try {
    await task(recall("host-key"));
  } catch (problem) {
    toast(errorText(problem));
  }
  redraw();
}

/**
 * @param {string} path
 * @param {object} body
 */
function goTo(path, body) {
  return asHost(async (token) => showRoom(await request(path, { token, body })));
}
