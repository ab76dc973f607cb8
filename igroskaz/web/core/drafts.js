// Text that was typed and not sent yet. It outlives its field and a reload, but not the tab.

import { redraw } from "./dom.js";

/** @type {Map<string, string>} */
const drafts = new Map();

/**
 * @param {string} key
 * @returns {string | null} Null if nothing has been typed under this key since it was sent.
 */
export function draftOf(key) {
  try {
    return drafts.get(key) ?? sessionStorage.getItem(`igroskaz:draft:${key}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} text
 */
export function setDraft(key, text) {
  drafts.set(key, text);
  try {
    if (text) sessionStorage.setItem(`igroskaz:draft:${key}`, text);
    else sessionStorage.removeItem(`igroskaz:draft:${key}`);
  } catch {
    // Where storage is refused, the draft lasts until a reload.
  }
}

/**
 * Send a draft. It leaves its field at once, and comes back unless `submit` reports success.
 * @param {string} key
 * @param {(text: string) => Promise<boolean>} submit
 * @returns {Promise<boolean>} Whether nothing is left unsent. An empty draft is not submitted.
 */
export async function sendDraft(key, submit) {
  const typed = draftOf(key) ?? "";
  if (!typed.trim()) return true;
  // A quick typist is already into the next sentence when the answer comes.
  setDraft(key, "");
  redraw();
  const taken = await submit(typed.trim());
  if (taken && !draftOf(key)) drafts.delete(key);
  if (!taken) setDraft(key, [typed, draftOf(key)].filter(Boolean).join(" "));
  redraw();
  return taken;
}
