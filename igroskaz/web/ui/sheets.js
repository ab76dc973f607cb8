// Sheets: modal panels that cover the screen, one at a time.

import { h, redraw } from "../core/dom.js";
import { tabStops } from "../core/focus.js";
import { toasts } from "../core/toasts.js";
import { t } from "../core/words.js";
import { iconButton } from "./controls.js";

/** @import {Child} from "../core/dom.js" */

/** @typedef {{name: string, title: () => string, body: () => Child, closed?: () => void}} Sheet */

/** @type {Sheet | null} */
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

/**
 * Close a sheet only if it is the open one.
 * @param {string} name
 */
export function closeSheetNamed(name) {
  if (sheet?.name === name) closeSheet();
}

addEventListener("keydown", (event) => {
  if (event.key === "Escape" && sheet) closeSheet();
});

// Focus that moves behind the sheet goes round to the sheet's other end.
addEventListener("focusin", ({ target, relatedTarget }) => {
  const dialog = document.querySelector(".sheet");
  if (!dialog || dialog.contains(/** @type {Node} */ (target))) return;
  const stops = tabStops(dialog);
  stops[relatedTarget === stops[0] ? stops.length - 1 : 0]?.focus();
});

/** The open sheet and the toasts. */
export function overlays() {
  return [sheet && modal(sheet), toasts()];
}

/**
 * iOS has no `showModal` before 15.4, so the backdrop, Escape and the focus are handled here.
 * @param {Sheet} sheet
 */
function modal({ name, title, body }) {
  const props = {
    open: true,
    role: "dialog",
    "aria-modal": true,
    "aria-labelledby": "sheet-title",
    "data-sheet": name,
    drawn: (/** @type {HTMLElement} */ dialog, /** @type {boolean} */ isNew) => {
      if (!isNew) return;
      const stops = tabStops(dialog);
      (stops.find((each) => each.hasAttribute("autofocus")) ?? stops[0]).focus();
    },
  };
  const onclick = (/** @type {Event} */ event) =>
    event.target === event.currentTarget && closeSheet();
  const header = h(
    "header",
    null,
    h("h2", { id: "sheet-title" }, title()),
    iconButton("close", t("screens.close"), closeSheet),
  );
  return h(
    ".sheet-backdrop",
    { key: name, onclick },
    h("dialog.sheet", props, h(".sheet-page", null, header, body())),
    h("span", { tabindex: 0 }), // Tab lands here instead of leaving the page.
  );
}
