// Saves a file of the room to this device.

import { fetchApi, roomPath } from "../core/api.js";

const SAVING_MS = 60000; // Safari asks first, and needs the file until the answer.

/**
 * @param {{code: string, token: string}} room
 * @param {string} route
 * @returns {Promise<string>} The name that the host gave it.
 */
export async function download({ code, token }, route) {
  const response = await fetchApi(`${roomPath(code)}/${route}`, { token });
  const name = response.headers.get("content-disposition")?.split("UTF-8''")[1] ?? "";
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = decodeURIComponent(name);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), SAVING_MS);
  return link.download;
}
