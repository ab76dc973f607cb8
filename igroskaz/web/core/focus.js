// The keyboard's focus: keeping its place across redraws, and keeping it inside a sheet.

const FOCUSABLE = "a[href], button, input, select, textarea, summary, iframe, [tabindex]";

let byKeyboard = true;
addEventListener("keydown", () => (byKeyboard = true), true);
addEventListener("pointerdown", () => (byKeyboard = false), true);

/**
 * The element that has the focus, unless a tap gave it. `:focus-visible` needs iOS 15.4.
 * @returns {HTMLElement | null}
 */
export function keyboardFocus() {
  return byKeyboard ? document.querySelector("#page :focus") : null;
}

/**
 * Note where the focus is before a screen is drawn.
 * @returns {() => void} Puts it on the nearest part that is left, if it was lost meanwhile.
 */
export function keepFocus() {
  /** @type {HTMLElement[]} */
  const around = [];
  let part = keyboardFocus();
  if (part instanceof HTMLInputElement) part = null;
  for (; part; part = part.parentElement) around.push(part);
  return () => {
    if (document.activeElement !== document.body) return;
    const nearest = around.find((each) => each.isConnected && !each.matches(":disabled"));
    if (!nearest) return;
    if (nearest.tabIndex < 0) nearest.tabIndex = -1;
    nearest.focus({ preventScroll: true });
  };
}

/**
 * The elements that Tab stops at, in order.
 * @param {Element} within
 */
export function tabStops(within) {
  const all = /** @type {HTMLElement[]} */ ([...within.querySelectorAll(FOCUSABLE)]);
  const unreachable = ":disabled, details:not([open]) > :not(summary) *";
  return all.filter(
    (each) => each.tabIndex >= 0 && each.offsetParent && !each.matches(unreachable),
  );
}
