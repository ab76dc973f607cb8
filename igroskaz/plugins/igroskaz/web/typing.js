// Typed narration. A line stays its teller's, whatever happens to the turn while it is typed.

import { h, icon } from "/web/core/dom.js";
import { draftOf, sendDraft } from "/web/core/drafts.js";
import { t } from "/web/core/words.js";
import { seal } from "/web/ui/controls.js";
import { textForm } from "/web/ui/text_form.js";

/** @import {Connection} from "./types.js" */

/**
 * The field for whoever has an unsent line, or else for whoever has the floor.
 * @param {Connection} connection
 */
export function narrationForm(connection) {
  const { play, players } = connection.view;
  const unsent = connection
    .offers("write")
    .map(({ player }) => player)
    .filter((seat) => draftOf(keyOf(connection, seat)));
  const earlier = unsent.find((seat) => seat !== play.speaker);
  if (earlier === undefined && !connection.offer("say")) return null;
  const versionsTeller = play.contest?.kind === "challenge" ? play.contest.by : null;
  const teller = earlier ?? play.speaker ?? versionsTeller ?? play.storyteller;
  const label = t("screens.actions.say");
  const send = { "data-action": "say", "aria-label": label, class: "round" };
  const draft = keyOf(connection, teller);
  return h(
    ".narration",
    { "data-teller": teller },
    earlier !== undefined && seal(players[teller]),
    textForm({ name: "say", label, button: icon("quill"), draft, send }, (text) =>
      post(connection, teller, text),
    ),
  );
}

/**
 * Send what was typed for the one who has the floor, before a move takes it from them.
 * @param {Connection} connection
 */
export async function sendUnsent(connection) {
  const teller = connection.view.play.speaker;
  if (teller === null) return true;
  return sendDraft(keyOf(connection, teller), (text) => post(connection, teller, text));
}

/**
 * @param {Connection} connection
 * @param {number} teller
 * @param {string} text
 */
async function post(connection, teller, text) {
  const write = connection.offer("write", { player: teller });
  if (write) return connection.act(write, { words: text });
  const say = connection.offer("say"); // A bot has the floor.
  return say ? connection.act(say, { text }) : false;
}

/**
 * @param {Connection} connection
 * @param {number} teller
 */
function keyOf({ code }, teller) {
  return `${code} narration ${teller}`;
}
