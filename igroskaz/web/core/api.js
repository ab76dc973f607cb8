// Requests to the server.

/** @import {Catalogue} from "./types.js" */

const TIMEOUT_MS = 8000;
const NO_CONTENT = 204;

/** The server refused a request. The message is already in the player's language. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {{error: string, message: string}} answer
   */
  constructor(status, { error, message }) {
    super(message);
    this.status = status;
    this.code = error;
  }
}

/**
 * Get a path under /api, or post to it when there is a body.
 * @param {string} path
 * @param {{token?: string, body?: object, method?: string}} [options]
 * @returns {Promise<any>}
 */
export async function request(path, { token, body, method } = {}) {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), TIMEOUT_MS);
  const response = await fetch(`/api${path}`, {
    method: method ?? (body ? "POST" : "GET"),
    headers: {
      "X-Language": document.documentElement.lang,
      ...(body && { "Content-Type": "application/json" }),
      ...(token && { Authorization: `Bearer ${token}` }),
    },
    body: body && JSON.stringify(body),
    signal: timeout.signal,
  });
  const answer = response.status === NO_CONTENT ? null : await response.json();
  if (!response.ok) throw new Refusal(response.status, answer);
  return answer;
}

/** @param {string} code */
export function roomPath(code) {
  return `/rooms/${encodeURIComponent(code)}`;
}

/** @param {string} path */
export function socket(path) {
  return new WebSocket(`${location.origin.replace("http", "ws")}/api${path}`);
}

/** The server's games and languages, once `loadCatalogue` has fetched them. */
export let catalogue = /** @type {Catalogue} */ ({ languages: [], lang: "", games: [] });

export async function loadCatalogue() {
  catalogue = await request("/games");
  return catalogue;
}

/** @param {string} game */
export function gameInfo(game) {
  return catalogue.games.find(({ name }) => name === game) ?? catalogue.games[0];
}
