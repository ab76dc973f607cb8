// Buttons and forms that post one of the view's actions.

import { h, icon, redraw } from "../core/dom.js";
import { draftOf } from "../core/drafts.js";
import { lookUp, t } from "../core/words.js";
import { closeSheet, openSheet } from "./sheets.js";
import { textForm } from "./text_form.js";

/** @import {Connection} from "../core/connection.js" */
/** @import {Child, Props} from "../core/dom.js" */
/** @import {Action} from "../core/types.js" */

/**
 * An action's label: from its game's words if they have one, or else from the shared words.
 * @param {Connection} connection
 * @param {Action} action
 */
export function label(connection, action, group = "actions") {
  const keys = [
    `${connection.view.game}.${group}.${action.type}`,
    `screens.${group}.${action.type}`,
  ];
  if (group !== "actions" && !keys.some(lookUp)) return "";
  const guest = connection.view.guests.find((each) => each.guest === action.guest);
  return t(keys, { name: guest?.name ?? connection.name(action.player) });
}

/**
 * A button that posts an action. If the words have a question for it under `sure`, it asks that
 * first. The prop `sure` skips the question. `before` runs first and may cancel, as `sendDraft` does.
 * @param {Connection} connection
 * @param {Action | undefined} action With none, there is no button.
 * @param {Props & {before?: () => Promise<boolean>, done?: () => void, blanks?: Props, sure?: boolean}} [props]
 * @param {...Child} content
 */
export function actionButton(
  connection,
  action,
  { before, done, blanks, sure, ...props } = {},
  ...content
) {
  if (!action) return null;
  const post = async () => {
    if (before && !(await before())) return;
    if (!(await connection.act(action, blanks))) return;
    done?.();
    redraw();
  };
  const question = !sure && label(connection, action, "sure");
  return h(
    "button.button",
    {
      key: JSON.stringify({ ...action, id: null }),
      type: "button",
      "data-action": action.type,
      "data-card": action.card,
      "data-choice": action.choice?.toString(),
      "data-amount": action.amount,
      "data-player": action.player,
      onclick: question ? () => askFirst(question, label(connection, action), post) : post,
      ...props,
    },
    content.length ? content : label(connection, action),
  );
}

/**
 * @param {string} question
 * @param {string} answer
 * @param {() => void} post
 */
function askFirst(question, answer, post) {
  const agree = () => {
    closeSheet();
    post();
  };
  openSheet(
    "sure",
    () => question,
    () =>
      h(
        ".row",
        null,
        h("button.button", { onclick: closeSheet }, t("screens.cancel")),
        h("button.button.primary", { onclick: agree, "data-sure": true }, answer),
      ),
  );
}

/**
 * The form of an action that needs words.
 * @param {Connection} connection
 * @param {Action | undefined} action
 * @param {{type?: string, draft?: string}} [options] With the action's `type`, a field that has text
 *   stays on the screen while the action is not offered. `draft` replaces its `draftKey`.
 */
export function wordsForm(connection, action, { type = action?.type, draft } = {}) {
  if (!type) return null;
  draft ??= draftKey(connection, type, action?.player);
  if (!action && !draftOf(draft)) return null;
  const name = label(connection, action ?? { type, id: "" });
  const send = { "data-action": type, "aria-label": name, class: "round" };
  const parts = { name: type, label: name, button: icon("quill"), draft, send };
  return textForm(parts, action ? (text) => connection.act(action, { text }) : null);
}

/**
 * The key of what one device has typed for a type of action.
 * @param {Connection} connection
 * @param {string} type
 * @param {number} [player] Whom the action is about.
 */
export function draftKey({ code, token }, type, player) {
  return [code, token.split(".")[0], type, player].join(" ");
}
