// Reads the dice out.

import { recall, remember } from "/web/core/local_storage.js";
import { language } from "/web/core/words.js";
import { localVoice, speak } from "/web/sounds/speech.js";

/** @import {Connection} from "./types.js" */

export function ownVoice() {
  return localVoice(language);
}

/**
 * Unless they are asked to, phones do not speak over the table screen.
 * @param {Connection} screen
 * @returns {boolean}
 */
export function readsOut(screen) {
  return recall("read-dice") ?? screen.view.role === "table";
}

/** @param {boolean} on */
export function chooseReading(on) {
  remember("read-dice", on);
}

/**
 * @param {Connection} screen
 * @param {string} words
 */
export function readOut(screen, words) {
  // The microphone stays open, since an owner may be named at once. It ignores these words.
  if (readsOut(screen)) speak(words, language);
}
