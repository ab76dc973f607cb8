"""Finds text on a page that is cut off or too small to read.

Scrolling is accepted in a sheet, in a log, and in a large part of a phone's screen. Nobody scrolls
a TV, or notices that a small box does. An element with `data-excerpt` shows only part of a text on
purpose, and the whole must be shown elsewhere.
"""

SMALLEST_PX = 12

_FAULTS = r"""async (smallest) => {
  await document.fonts.ready;
  await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  const front = document.querySelector("dialog") ?? document.querySelector("#page");
  const found = new Set();
  const report = (why, part, text) => {
    const place = [part.parentElement, part].map((each) => each.classList[0] ?? each.localName);
    found.add(`${why}: ${place.join(" > ")} "${text.trim().slice(0, 24)}"`);
  };
  const shown = (part) =>
    part.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    !part.closest(".visually-hidden, option, textarea");

  const onTable = document.documentElement.dataset.screen === "table";
  const mayScroll = (box) =>
    box.closest("dialog, [role=log]") || (!onTable && box.clientHeight > innerHeight / 3);

  const isCut = (part, line) => {
    // A line's box is taller than its letters.
    const slack = { x: 1.5, y: line.height / 4 };
    const axes = new Set(["x", "y"]);
    for (let outer = part; outer !== document.body; outer = outer.parentElement) {
      const style = getComputedStyle(outer);
      const box = outer.getBoundingClientRect();
      if (["inline", "contents"].includes(style.display)) continue;
      for (const axis of axes) {
        const [start, end] = axis === "x" ? ["left", "right"] : ["top", "bottom"];
        const overflow = style[`overflow${axis.toUpperCase()}`];
        const beyond = Math.max(box[start] - line[start], line[end] - box[end]);
        if (["auto", "scroll"].includes(overflow) && mayScroll(outer)) axes.delete(axis);
        else if (overflow !== "visible" && beyond > slack[axis]) return true;
      }
      if (style.position === "fixed") break;
    }
    return axes.has("x") && (line.left < -slack.x || line.right > innerWidth + slack.x);
  };

  const texts = document.createTreeWalker(front, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement: part } = texts.currentNode;
    // A lone letter is an initial on a seal, which stands beside the name.
    if (!/\p{L}.*\p{L}|\d/u.test(data) || !shown(part)) continue;
    const range = document.createRange();
    range.selectNodeContents(texts.currentNode);
    const lines = [...range.getClientRects()].filter(({ width }) => width > 0);
    if (!lines.length) continue;
    const size = parseFloat(getComputedStyle(part).fontSize);
    if (size < smallest - 0.05) report(`${size.toFixed(1)} px`, part, data);
    const cut = !part.closest("[data-excerpt]") && lines.some((line) => isCut(part, line));
    if (cut) report("cut off", part, data);
  }

  const ruler = document.createElement("canvas").getContext("2d");
  for (const field of front.querySelectorAll("select, input:placeholder-shown")) {
    if (!shown(field)) continue;
    const style = getComputedStyle(field);
    const text = field.placeholder ?? field.selectedOptions[0]?.text ?? "";
    ruler.font = `${field.placeholder ? "italic" : ""} ${style.fontSize} ${style.fontFamily}`;
    const room = field.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
    if (ruler.measureText(text).width > room + 1) report("cut off", field, text);
  }
  return [...found];
}"""


def text_faults(page):
    return page.evaluate(_FAULTS, SMALLEST_PX)
