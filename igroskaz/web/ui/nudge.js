// Calls a player's eye to their phone. An iPhone cannot vibrate from a page, so the screen flashes.

import { h, redraw } from "../core/dom.js";

const BUZZ_MS = [120, 80, 120];
const SHOWN_MS = 2400; // Three flashes, well under the three a second that can cause seizures.

let count = 0;
let shown = false;
let timer = 0;

export function canVibrate() {
  // Desktop browsers have the function too, with nothing to shake.
  return "vibrate" in navigator && navigator.maxTouchPoints > 0;
}

/** Flash the whole screen, and vibrate where that is possible. */
export function nudge() {
  count += 1;
  shown = true;
  clearTimeout(timer);
  timer = setTimeout(() => {
    shown = false;
    redraw();
  }, SHOWN_MS);
  // Not in every browser. Before the first tap, Chrome refuses to vibrate and logs an error.
  if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(BUZZ_MS);
  redraw();
}

export function nudgeFlash() {
  return shown && h(".nudge", { key: count, "aria-hidden": "true" });
}
