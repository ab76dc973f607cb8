// Sends a file of this device to the room.

import { fetchApi, roomPath } from "../core/api.js";

/**
 * Post a file as its bytes, with no time limit.
 * @param {{code: string, token: string}} room
 * @param {string} route
 * @param {Record<string, string>} query
 * @param {BodyInit} [body]
 */
export async function upload({ code, token }, route, query, body) {
  const path = `${roomPath(code)}/${route}?${new URLSearchParams(query)}`;
  return (await fetchApi(path, { token, body, method: "POST" })).json();
}
