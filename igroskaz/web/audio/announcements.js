// Lets the table screen speak aloud without being heard as a player.

import { request, roomPath } from "../core/api.js";
import { localVoice, speak } from "../sounds/speech.js";

/** @import {Connection} from "../core/connection.js" */

// A slow voice's pace. It only limits how long the room ignores sound if the end is never reported.
const LETTERS_PER_SECOND = 9;
const LONGEST_SECONDS = 15;

let latest = 0; // The number of the latest announcement.
let reports = Promise.resolve();

/**
 * Speak, in place of whatever is being said. The room's microphones ignore all sound meanwhile.
 * @param {Connection} table
 * @param {string} text
 * @param {string} language
 * @returns {Promise<void>} Settles when it ends or is stopped; at once if there is no voice.
 */
export async function announce(table, text, language) {
  if (!localVoice(language)) return;
  const number = ++latest;
  await report(table, Math.min(1 + text.length / LETTERS_PER_SECOND, LONGEST_SECONDS));
  if (number === latest) await speak(text, language);
  if (number === latest) await report(table, 0);
}

/**
 * Reports go one at a time, so that an end never overtakes the next start.
 * @param {Connection} table
 * @param {number} seconds For how long the table may yet be speaking.
 */
function report(table, seconds) {
  const options = { token: table.token, body: { seconds } };
  const send = () => request(`${roomPath(table.code)}/announcement`, options).catch(() => {});
  return (reports = reports.then(send));
}
