// Requests to the server.

/** @import {Catalogue} from "./types.js" */

const TIMEOUT_MS = 8000;
const RETRY_DELAYS_MS = [0, 400];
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
 * @param {{token?: string, body?: object, method?: string}} [options]
 * @returns {Promise<any>}
 */
export async function request(path, { token, body, method } = {}) {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), TIMEOUT_MS);
  const json = body && JSON.stringify(body);
  const response = await fetchApi(path, { token, method, body: json, signal: timeout.signal });
  return response.status === NO_CONTENT ? null : response.json();
}

/**
 * A request whose body or answer is a file. It has no time limit, and throws a `Refusal` too.
 *
 * Safari does not resend a POST on a connection that the server has closed meanwhile, so a network
 * failure is retried here. An action that arrives twice counts once, because of its ticket.
 * @param {string} path
 * @param {{token?: string, body?: BodyInit, method?: string, signal?: AbortSignal}} [options]
 */
export async function fetchApi(path, { token, body, method, signal } = {}) {
  const headers = {
    "X-Language": document.documentElement.lang,
    ...(typeof body === "string" && { "Content-Type": "application/json" }),
    ...(token && { Authorization: `Bearer ${token}` }),
  };
  const send = () =>
    fetch(`/api${path}`, { method: method ?? (body ? "POST" : "GET"), headers, body, signal });
  let sent = send();
  for (const delay of RETRY_DELAYS_MS) {
    sent = sent.catch(async (problem) => {
      if (signal?.aborted) throw problem;
      await new Promise((done) => setTimeout(done, delay));
      return send();
    });
  }
  const response = await sent;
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
