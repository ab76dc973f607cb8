// Short messages that come and go, and never catch a tap.

import { Refusal } from "./api.js";
import { h, redraw } from "./dom.js";
import { t } from "./words.js";

const SHOWN_MS = 5000;
const MOST_AT_ONCE = 3;

/** @type {{text: string}[]} */
let shown = [];
/** @type {{key: number, text: string}[]} */
let announced = [];

/** @param {string} text */
export function toast(text) {
  const entry = { text };
  shown = [...shown.filter((other) => other.text !== text), entry].slice(-MOST_AT_ONCE);
  setTimeout(() => {
    shown = shown.filter((other) => other !== entry);
    redraw();
  }, SHOWN_MS);
  redraw();
}

/**
 * Say something to screen readers alone.
 * @param {string} text
 */
export function announce(text) {
  const key = (announced[announced.length - 1]?.key ?? 0) + 1;
  announced = [...announced, { key, text }].slice(-MOST_AT_ONCE);
  redraw();
}

/**
 * Why a request failed, in words for a player.
 * @param {unknown} problem
 */
export function errorText(problem) {
  return problem instanceof Refusal && problem.message ? problem.message : t("screens.unreachable");
}

export function toasts() {
  const messages = shown.map(({ text }) => h("p.toast", { key: text }, text));
  const news = announced.map(({ key, text }) => h("p", { key }, text));
  return [
    h(".toasts", { role: "status" }, messages),
    h(".visually-hidden", { "aria-live": "polite", "data-announced": true }, news),
  ];
}
