// Tells an element's styles how large it is. Container units would, but they need iOS 16.

const observer = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    if (!target.isConnected) observer.unobserve(target);
    const { style, dataset } = /** @type {HTMLElement} */ (target);
    style.setProperty("--box-width", `${contentRect.width}px`);
    style.setProperty("--box-height", `${contentRect.height}px`);
    dataset.shape = contentRect.width > contentRect.height ? "wide" : "tall";
  }
});

/**
 * Keep `--box-width`, `--box-height` and `data-shape` true of an element's content box. The size
 * that they report must not depend on them.
 * @param {Element} element
 */
export function measure(element) {
  observer.observe(element);
}
