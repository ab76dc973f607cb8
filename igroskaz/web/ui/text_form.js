// A text field with its send button.

import { h, redraw } from "../core/dom.js";

/** @import {Child, Props} from "../core/dom.js" */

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
