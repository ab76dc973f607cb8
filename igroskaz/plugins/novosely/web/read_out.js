// Reads the dice out. Only a device's own voice is used: the others send the words to a server.

import { recall, remember } from "/web/core/local_storage.js";
import { language } from "/web/core/words.js";

/** @import {Connection} from "./types.js" */

// Browsers load their list of voices when it is first asked for.
globalThis.speechSynthesis?.getVoices();

export function ownVoice() {
  return globalThis.speechSynthesis
    ?.getVoices()
    .find(({ localService, lang }) => localService && lang.split(/[-_]/)[0] === language);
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
  const voice = ownVoice();
  if (!voice || !readsOut(screen)) return;
  speechSynthesis.cancel();
  const saying = new SpeechSynthesisUtterance(words);
  speechSynthesis.speak(Object.assign(saying, { voice, lang: voice.lang }));
}
