// Requests to the server.

/** @import {Catalogue} from "./types.js" */

/** @typedef {{token?: string, body?: BodyInit, method?: string, signal?: AbortSignal}} Options */

const TIMEOUT_MS = 8000;
const RETRY_DELAYS_MS = [0, 400];
const PERSISTENT_DELAYS_MS = [0, 400, 600, 1000, 1000, 1000, 1000, 1000];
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
 * Get a path under /api, or post JSON to it when there is a body.
 * @param {string} path
 * @param {{token?: string, body?: object, method?: string, persist?: boolean}} [options] With
 *   `persist`, it keeps trying through a cut in the network of several seconds.
 * @returns {Promise<any>}
 */
export function request(path, { token, body, method, persist } = {}) {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), TIMEOUT_MS);
  const options = { token, method, body: body && JSON.stringify(body), signal: timeout.signal };
  const attempt = async () => {
    const response = await send(path, options);
    return response.status === NO_CONTENT ? null : response.json();
  };
  return retried(attempt, persist ? PERSISTENT_DELAYS_MS : RETRY_DELAYS_MS);
}

/**
 * A request whose body or answer is a file. It has no time limit, and throws a `Refusal` too.
 * @param {string} path
 * @param {Options} [options]
 */
export function fetchApi(path, options = {}) {
  return retried(() => send(path, options), RETRY_DELAYS_MS);
}

/**
 * Try again after a network failure: Safari does not resend a POST on a connection that the server
 * has closed meanwhile. An action that arrives twice counts once, because of its ticket.
 * @template T
 * @param {() => Promise<T>} attempt
 * @param {number[]} delays
 */
async function retried(attempt, delays) {
  for (const delay of delays) {
    try {
      return await attempt();
    } catch (problem) {
      if (problem instanceof Refusal || /** @type {Error} */ (problem).name === "AbortError")
        throw problem;
      await new Promise((done) => setTimeout(done, delay));
    }
  }
  return attempt();
}

/**
 * @param {string} path
 * @param {Options} options
 */
async function send(path, { token, body, method = body ? "POST" : "GET", signal }) {
  const headers = {
    "X-Language": document.documentElement.lang,
    ...(typeof body === "string" && { "Content-Type": "application/json" }),
    ...(token && { Authorization: `Bearer ${token}` }),
  };
  const response = await fetch(`/api${path}`, { method, headers, body, signal });
  if (!response.ok) throw new Refusal(response.status, await response.json());
  return response;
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
