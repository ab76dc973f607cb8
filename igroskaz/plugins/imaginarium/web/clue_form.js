// The leader's words: spoken or typed, shown as they were heard, and corrected before they are sent.

import { h, icon, redraw } from "/web/core/dom.js";
import { t } from "/web/core/words.js";
import { hideHand } from "/web/screens/local_players.js";
import { actionButton } from "/web/ui/actions.js";
import { closeSheet, openSheet } from "/web/ui/sheets.js";

/** @import {Child, Props} from "/web/core/dom.js" */
/** @import {Prompt} from "/web/core/types.js" */
/** @import {Connection} from "./types.js" */

/**
 * @typedef {object} Draft
 * @property {string} text
 * @property {Prompt | null} from What was heard, while the text is just that.
 * @property {Set<string>} seen
 */

const HEARING = ["listening", "slow", "hurried"];

/** @returns {Draft} */
export function newDraft() {
  return { text: "", from: null, seen: new Set() };
}

/**
 * Talk that was heard before a picture was picked is only offered. After that, a phrase fills an
 * empty field, and never replaces words that the leader may be about to send.
 * @param {Connection} connection
 * @param {Draft} draft
 * @param {boolean} picked
 */
export function listen(connection, draft, picked) {
  for (const prompt of prompts(connection, "heard")) {
    const name = `${prompt.until} ${prompt.words}`;
    if (draft.seen.has(name)) continue;
    draft.seen.add(name);
    if (picked && (!draft.text || draft.from?.until === prompt.until)) take(draft, prompt);
  }
}

/**
 * @param {Connection} connection
 * @param {Draft} draft
 * @param {{card?: string}} about
 */
export function leadForm(connection, draft, about) {
  const action = connection.offer("associate", about);
  const { microphone, own_microphone, preview } = connection.view.live;
  const hears = [microphone, own_microphone].some((state) => HEARING.includes(state));
  const done = () => prompts(connection, "off_form").length || hideHand(connection);
  const send = async () => action && (await connection.act(action, { text: draft.text })) && done();
  const clear = () => Object.assign(draft, { text: "", from: null });
  const others = prompts(connection, "heard").filter(({ words }) => words !== draft.text);
  const invitation = hears
    ? [icon("microphone"), preview || t("imaginarium.speech.listening")]
    : t("imaginarium.speech.typing");
  const hint = draft.from ? t("imaginarium.speech.heard") : !draft.text && invitation;
  return wordsForm(
    draft,
    send,
    h(
      ".im-heard",
      { role: "status" },
      warning(connection, draft.text) ?? h("span.hint", null, hint),
      others.reverse().map((prompt) => {
        const props = { key: prompt.until, type: "button", onclick: () => take(draft, prompt) };
        return h("button.button.im-suggestion", props, h("q.name", null, prompt.words));
      }),
    ),
    draft.text &&
      h(
        "button.button.round.plain",
        { type: "button", "aria-label": t("imaginarium.speech.clear"), onclick: clear },
        icon("close"),
      ),
    [
      actionButton(connection, connection.offer("say_aloud", about), { done }),
      submit("associate", { disabled: !draft.text.trim() }),
    ],
  );
}

/**
 * After the words went out: the warning about their form, and the button to correct them.
 * @param {Connection} connection
 */
export function correction(connection) {
  if (!connection.offer("correct")) return null;
  const text = connection.view.play.association?.text ?? "";
  const title = () => t("imaginarium.actions.correct");
  const onclick = () => {
    const draft = { ...newDraft(), text };
    const send = async () => {
      const action = connection.offer("correct");
      if (!action || (await connection.act(action, { text: draft.text }))) closeSheet();
    };
    openSheet("correct", title, () => wordsForm(draft, send, null, null, submit("correct")));
  };
  const props = { "data-open": "correct", onclick };
  return h(
    ".im-correction",
    null,
    warning(connection, text),
    h("button.button", props, icon("quill"), title()),
  );
}

/**
 * @param {Draft} draft
 * @param {() => Promise<unknown>} send
 * @param {Child} above The field.
 * @param {Child} beside
 * @param {Child} below
 */
function wordsForm(draft, send, above, beside, below) {
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (draft.text.trim()) await send();
    redraw();
  };
  const field = {
    name: "association",
    "aria-label": t("imaginarium.speech.field"),
    placeholder: t("imaginarium.speech.field"),
    autocomplete: "off",
    enterkeyhint: "send",
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) =>
      Object.assign(draft, { text: target.value, from: null }),
    drawn: (/** @type {HTMLInputElement} */ input) => {
      if (input.value !== draft.text) input.value = draft.text;
    },
  };
  return h(
    "form.im-clue-form",
    { onsubmit },
    above,
    h(".text-form", null, h("input", field), beside),
    h(".row", null, below),
  );
}

/**
 * @param {string} type
 * @param {Props} [props]
 */
function submit(type, props) {
  const name = t(`imaginarium.actions.${type}`);
  return h("button.button.primary", { key: type, "data-action": type, ...props }, name);
}

/**
 * @param {Connection} connection
 * @param {string} text
 */
function warning(connection, text) {
  if (!prompts(connection, "off_form").some(({ words }) => words === text)) return null;
  return h("span.im-warning", null, t(`imaginarium.warnings.${connection.view.play.form}`));
}

/**
 * @param {Draft} draft
 * @param {Prompt} prompt
 */
function take(draft, prompt) {
  Object.assign(draft, { text: prompt.words, from: prompt });
}

/**
 * @param {Connection} connection
 * @param {string} kind
 */
function prompts(connection, kind) {
  return (connection.view.prompts ?? []).filter((prompt) => prompt.kind === kind);
}
