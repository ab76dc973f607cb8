// The controls that every screen is made of.

import { h, icon, redraw } from "../core/dom.js";
import { toasts } from "./toasts.js";
import { lookUp, t } from "../core/words.js";

/** @import {Child, Props} from "../core/dom.js" */
/** @import {Line} from "../core/connection.js" */
/** @import {Action, Choice, Player} from "../core/types.js" */

const PLAYER_COLOURS = 12;

/** @type {{name: string, title: () => string, body: () => Child, closed?: () => void} | null} */
let sheet = null;
/** @type {Element | null} */
let opener = null;

/**
 * What an action is called: by its game if that has a word for it, and else by the room.
 * @param {Line} line
 * @param {Action} action
 */
export function label(line, action, group = "actions") {
  const keys = [`${line.view.game}.${group}.${action.type}`, `screens.${group}.${action.type}`];
  if (group !== "actions" && !keys.some(lookUp)) return "";
  const guest = line.view.guests.find((each) => each.guest === action.guest);
  return t(keys, { name: guest?.name ?? line.name(action.player) });
}

/**
 * A button that posts an action. One that has a question under `sure` in the words asks it first,
 * unless the player is `sure` already.
 * @param {Line} line
 * @param {Action | undefined} action With none, there is no button.
 * @param {Props & {done?: () => void, blanks?: Props, sure?: boolean}} [props]
 * @param {...Child} content
 */
export function actionButton(line, action, { done, blanks, sure, ...props } = {}, ...content) {
  if (!action) return null;
  const post = async () => {
    if (!(await line.act(action, blanks))) return;
    done?.();
    redraw();
  };
  const question = !sure && label(line, action, "sure");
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
      onclick: question ? () => askFirst(question, label(line, action), post) : post,
      ...props,
    },
    content.length ? content : label(line, action),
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
 * A field and its button. The text comes back to the field unless `submit` reports success.
 * @param {{name: string, label: string, button: Child, field?: Props, send?: Props}} parts
 * @param {(text: string) => Promise<boolean>} submit
 */
export function textForm(parts, submit) {
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const input = /** @type {HTMLInputElement} */ (event.currentTarget.querySelector("input"));
    const typed = input.value;
    if (!typed.trim()) return input.focus();
    // A quick typist is already into the next sentence when the answer comes.
    input.value = "";
    if (!(await submit(typed.trim()))) input.value = typed + input.value;
    redraw();
  };
  return h(
    "form.text-form",
    { key: parts.name, onsubmit },
    h("input", {
      name: parts.name,
      "aria-label": parts.label,
      placeholder: parts.label,
      autocomplete: "off",
      enterkeyhint: "send",
      ...parts.field,
    }),
    h("button.button", parts.send, parts.button),
  );
}

/**
 * The form of an action that needs words.
 * @param {Line} line
 * @param {Action | undefined} action
 */
export function wordsForm(line, action) {
  if (!action) return null;
  const name = label(line, action);
  const send = { "data-action": action.type, "aria-label": name, class: "round" };
  const parts = { name: action.type, label: name, button: icon("quill"), send };
  return textForm(parts, (text) => line.act(action, { text }));
}

/**
 * A labelled choice of one among several.
 * @template {Choice | null} T
 * @param {string} name
 * @param {string} title
 * @param {[T, string][]} choices Each with its words.
 * @param {T} chosen
 * @param {((choice: T) => void) | null} choose With none, the choice is only shown.
 */
export function chooser(name, title, choices, chosen, choose) {
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => choose?.(choices[target.selectedIndex][0]);
  return h(
    "label.chooser",
    { key: name },
    h("span", null, title),
    h(
      "select",
      { name, value: String(chosen), disabled: !choose, onchange },
      choices.map(([value, text]) => h("option", { key: value, value: String(value) }, text)),
    ),
  );
}

/**
 * A player's seal: their initial, or a bot's face, on their colour.
 * @param {Player} player
 */
export function seal(player) {
  const initial = player.bot ? icon("bot") : [...player.name][0]?.toLocaleUpperCase();
  return h("span.seal", { "aria-hidden": "true", vars: colourOf(player.seat) }, initial);
}

/** @param {number} seat */
export function colourOf(seat) {
  return { player: `var(--player-${seat % PLAYER_COLOURS})` };
}

/**
 * The seconds left until a game time, in a ring that empties.
 * @param {Line} line
 * @param {number} deadline
 * @param {number} wholeSeconds
 */
export function countdown(line, deadline, wholeSeconds) {
  const left = Math.ceil(line.secondsTo(deadline));
  const vars = { part: Math.min(1, left / wholeSeconds) };
  const name = t("screens.seconds_left", { count: left });
  return h("span.countdown", { role: "timer", "aria-label": name, vars }, left);
}

/**
 * @param {string} name Of its icon.
 * @param {string} title
 * @param {() => void} onclick
 */
export function iconButton(name, title, onclick) {
  const props = {
    key: name,
    type: "button",
    title,
    "aria-label": title,
    "data-open": name,
    onclick,
  };
  return h("button.button.round.plain", props, icon(name));
}

/**
 * Lay a sheet over the screen. Its title and body are drawn afresh with every view.
 * @param {string} name
 * @param {() => string} title
 * @param {() => Child} body
 * @param {() => void} [closed] Runs when it goes, or gives way to another.
 */
export function openSheet(name, title, body, closed) {
  if (sheet) sheet.closed?.();
  else opener = document.activeElement;
  sheet = { name, title, body, closed };
  redraw();
}

export function closeSheet() {
  sheet?.closed?.();
  sheet = null;
  redraw();
  // Only once the sheet has gone can what lies under it take the focus.
  queueMicrotask(() => !sheet && opener instanceof HTMLElement && opener.focus());
}

/** What lies over every screen. An open sheet covers all else, so the toasts go inside it. */
export function overlays() {
  if (!sheet) return toasts();
  const mine = sheet;
  const props = {
    key: sheet.name,
    "data-sheet": sheet.name,
    "aria-labelledby": "sheet-title",
    onclose: () => sheet === mine && closeSheet(),
    onclick: (/** @type {Event} */ event) => event.target === event.currentTarget && closeSheet(),
    drawn: (/** @type {HTMLDialogElement} */ dialog, /** @type {boolean} */ isNew) => {
      if (isNew) dialog.showModal();
    },
  };
  /** Closing the dialog itself hands the focus back to the button that opened it. */
  const close = () => document.querySelector("dialog")?.close();
  return h(
    "dialog.sheet",
    props,
    h(
      ".sheet-page",
      null,
      h(
        "header",
        null,
        h("h2", { id: "sheet-title" }, sheet.title()),
        iconButton("close", t("screens.close"), close),
      ),
      sheet.body(),
    ),
    toasts(),
  );
}
