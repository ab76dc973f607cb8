// Keeps the keyboard's place when the control that had the focus leaves the page.

/**
 * Note where the focus is before a screen is drawn.
 * @returns {() => void} Puts it on the nearest part that is left, if it was lost meanwhile.
 */
export function keepFocus() {
  /** @type {HTMLElement[]} */
  const around = [];
  /** @type {HTMLElement | null} */
  let part = document.querySelector("#page :focus-visible:not(input)");
  for (; part; part = part.parentElement) around.push(part);
  return () => {
    if (document.activeElement !== document.body) return;
    const nearest = around.find((each) => each.isConnected && !each.matches(":disabled"));
    if (!nearest) return;
    if (nearest.tabIndex < 0) nearest.tabIndex = -1;
    nearest.focus({ preventScroll: true });
  };
}
