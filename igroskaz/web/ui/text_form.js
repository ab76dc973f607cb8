// A text field with its send button. What is typed in it is kept until it has been accepted.

import { h } from "../core/dom.js";
import { draftOf, sendDraft, setDraft } from "../core/drafts.js";

/** @import {Child, Props} from "../core/dom.js" */

/**
 * @typedef {object} TextForm
 * @property {string} name
 * @property {string} label
 * @property {Child} button
 * @property {string} [draft] The key that its text is kept under; by default its name.
 * @property {string | null} [initial] Its text until somebody types.
 * @property {Props} [field]
 * @property {Props} [send]
 */

/**
 * @param {TextForm} parts
 * @param {((text: string) => Promise<boolean>) | null} submit With none, the text can only be typed.
 */
export function textForm({ name, label, button, draft = name, initial, field, send }, submit) {
  const text = () => draftOf(draft) ?? initial ?? "";
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  const onsubmit = (event) => {
    event.preventDefault();
    if (!text().trim()) return event.currentTarget.querySelector("input")?.focus();
    setDraft(draft, text());
    if (submit) sendDraft(draft, submit);
  };
  const input = {
    name,
    "aria-label": label,
    placeholder: label,
    autocomplete: "off",
    enterkeyhint: "send",
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) =>
      setDraft(draft, target.value),
    drawn: (/** @type {HTMLInputElement} */ element) => {
      if (element.value !== text()) element.value = text();
    },
    ...field,
  };
  return h(
    "form.text-form",
    { key: name, onsubmit },
    h("input", input),
    h("button.button", { ...send, disabled: !submit }, button),
  );
}
