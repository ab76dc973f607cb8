// Buttons and forms that post one of the view's actions.

import { h, icon, redraw } from "../core/dom.js";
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
 * first. The prop `sure` skips the question.
 * @param {Connection} connection
 * @param {Action | undefined} action With none, there is no button.
 * @param {Props & {done?: () => void, blanks?: Props, sure?: boolean}} [props]
 * @param {...Child} content
 */
export function actionButton(
  connection,
  action,
  { done, blanks, sure, ...props } = {},
  ...content
) {
  if (!action) return null;
  const post = async () => {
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
 */
export function wordsForm(connection, action) {
  if (!action) return null;
  const name = label(connection, action);
  const send = { "data-action": action.type, "aria-label": name, class: "round" };
  const parts = { name: action.type, label: name, button: icon("quill"), send };
  return textForm(parts, (text) => connection.act(action, { text }));
}
