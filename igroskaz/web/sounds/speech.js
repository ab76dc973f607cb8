// Speaks with the device's own voices. The others would send the words to a server.

import { redraw } from "../core/dom.js";

// Browsers load their list of voices when it is first asked for. Some have no speech at all.
const synthesis = /** @type {SpeechSynthesis | undefined} */ (globalThis.speechSynthesis);
synthesis?.getVoices();
// Not in every browser: where it is missing, the voices are there from the start.
if (synthesis) synthesis.onvoiceschanged = redraw;

/** @param {string} language */
export function localVoice(language) {
  const voices = (synthesis?.getVoices() ?? []).filter(
    ({ localService, lang }) => localService && lang.split(/[-_]/)[0] === language,
  );
  return voices.find((voice) => voice.default) ?? voices[0];
}

/**
 * Say something, in place of whatever is being said.
 * @param {string} text
 * @param {string} language
 * @returns {Promise<void>} Settles when it ends or is stopped; at once if there is no voice.
 */
export function speak(text, language) {
  const voice = localVoice(language);
  stopSpeaking();
  return new Promise((done) => {
    if (!voice) return done();
    const utterance = new SpeechSynthesisUtterance(text);
    Object.assign(utterance, { voice, lang: voice.lang });
    utterance.onend = utterance.onerror = () => done();
    synthesis?.speak(utterance);
  });
}

export function stopSpeaking() {
  synthesis?.cancel();
}
