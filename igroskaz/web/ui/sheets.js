// Sheets: modal panels that cover the screen, one at a time.

import { h, redraw } from "../core/dom.js";
import { toasts } from "../core/toasts.js";
import { t } from "../core/words.js";
import { iconButton } from "./controls.js";

/** @import {Child} from "../core/dom.js" */

/** @type {{name: string, title: () => string, body: () => Child, closed?: () => void} | null} */
let sheet = null;
/** @type {Element | null} */
let opener = null;

/**
 * Open a sheet. Its title and body are drawn again with every view.
 * @param {string} name
 * @param {() => string} title
 * @param {() => Child} body
 * @param {() => void} [closed] Runs when it is closed or replaced.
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
  // The opener can take the focus only after the sheet has been removed.
  queueMicrotask(() => !sheet && opener instanceof HTMLElement && opener.focus());
}

/** The open sheet and the toasts. A sheet covers everything else, so the toasts go inside it. */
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
