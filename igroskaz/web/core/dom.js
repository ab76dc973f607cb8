// A screen is a function that describes elements. Drawing it again touches only what changed, so
// focus, scroll, typed text, a held button and running animations survive. Text is never parsed as HTML.

import { keepFocus } from "./focus.js";
import { measure } from "./measure.js";

/**
 * `key` keeps an element's identity among its siblings, `onNAME` listens, `vars` sets custom CSS
 * properties, `class` may be a list, and `drawn(element, isNew)` runs once the page is up to date.
 * `measured` gives the element's size to its styles: see measure.js.
 * @typedef {Record<string, any>} Props
 * @typedef {{tag: string, props: Props, children: VNode[], text?: string}} VNode
 * @typedef {VNode | string | number | boolean | null | undefined} Leaf
 * @typedef {Leaf | Children} Child
 * @typedef {{[index: number]: Child, length: number}} Children
 */

const SVG = "http://www.w3.org/2000/svg";
const TEXT = "#text";

/** @type {WeakMap<Node, VNode>} */
const vnodes = new WeakMap();
/** @type {(() => void)[]} */
let afterwards = [];
/** @type {() => Child} */
let screen = () => null;
let queued = false;

/**
 * Describe an element.
 * @param {string} selector A tag and its classes, as in "button.large".
 * @param {Props | null} [props]
 * @param {...Child} children
 * @returns {VNode}
 */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const names = [...classes, props?.class].flat().filter(Boolean).join(" ");
  return { tag: tag || "div", props: { ...props, class: names || null }, children: list(children) };
}

/**
 * A drawing from a sheet of symbols. It is decoration: the words beside it name it.
 * @param {string} name
 */
export function icon(name, sheet = "/web/pictures/icons.svg") {
  return h("svg.icon", { "aria-hidden": "true" }, h("use", { href: `${sheet}#${name}` }));
}

/** @param {() => Child} next */
export function show(next) {
  screen = next;
  redraw();
}

/** Draw the screen again, once, however many changes ask for it. */
export function redraw() {
  if (queued) return;
  queued = true;
  queueMicrotask(() => {
    queued = false;
    afterwards = [];
    const refocus = keepFocus();
    patchChildren(/** @type {Element} */ (document.getElementById("page")), list([screen()]));
    for (const step of afterwards) step();
    refocus();
  });
}

/**
 * A child that is switched off keeps its place as empty text, so that its siblings keep theirs.
 * @param {Child[]} children
 * @returns {VNode[]}
 */
function list(children) {
  return /** @type {Leaf[]} */ (/** @type {any[]} */ (children).flat(9)).map((child) => {
    if (child && typeof child === "object") return child;
    const text = typeof child === "string" || typeof child === "number" ? String(child) : "";
    return { tag: TEXT, props: {}, children: [], text };
  });
}

/**
 * An id for each sibling: its tag, its key or else first class, and its number among equal ones.
 * @param {VNode[]} siblings
 */
function identities(siblings) {
  /** @type {Map<string, number>} */
  const seen = new Map();
  return siblings.map(({ tag, props }) => {
    const name = `${tag} ${props.key ?? `.${props.class?.split(" ")[0]}`}`;
    seen.set(name, (seen.get(name) ?? 0) + 1);
    return `${name} ${seen.get(name)}`;
  });
}

/**
 * @param {Element} parent
 * @param {VNode[]} wanted
 */
function patchChildren(parent, wanted) {
  // Translators and password managers add nodes of their own, which are left alone.
  const present = [...parent.childNodes].filter((node) => vnodes.has(node));
  const oldNames = identities(present.map((node) => /** @type {VNode} */ (vnodes.get(node))));
  const names = identities(wanted);
  const kept = new Map(oldNames.map((name, index) => [name, present[index]]));
  const needed = new Set(names);
  for (const [name, node] of kept) if (!needed.has(name)) node.remove();

  let cursor = parent.firstChild;
  wanted.forEach((vnode, index) => {
    const node = kept.get(names[index]) ?? create(vnode, parent);
    // Moving an element restarts its animation and drops its focus, so text nodes are moved instead.
    if (node.parentNode && vnode.tag !== TEXT) {
      while (cursor && cursor !== node && !(cursor instanceof Element && vnodes.has(cursor))) {
        cursor = cursor.nextSibling;
      }
    }
    if (node === cursor) cursor = node.nextSibling;
    else parent.insertBefore(node, cursor);
    patch(node, vnode);
  });
}

/**
 * @param {VNode} vnode
 * @param {Element} parent
 * @returns {ChildNode}
 */
function create({ tag }, parent) {
  if (tag === TEXT) return document.createTextNode("");
  const drawing = tag === "svg" || parent.namespaceURI === SVG;
  return drawing ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

/**
 * @param {Node} node
 * @param {VNode} vnode
 */
function patch(node, vnode) {
  const before = vnodes.get(node);
  vnodes.set(node, vnode);
  if (vnode.tag === TEXT) {
    if (before?.text !== vnode.text) node.nodeValue = vnode.text ?? "";
    return;
  }
  const element = /** @type {HTMLElement} */ (node);
  const [old, now] = [before?.props ?? {}, vnode.props];
  for (const name of Object.keys({ ...old, ...now })) {
    if (old[name] !== now[name]) setProp(element, name, now[name], old[name]);
  }
  patchChildren(element, vnode.children);
  if (element instanceof HTMLSelectElement && element.value !== now.value) {
    element.value = now.value;
  }
  if (now.drawn) afterwards.push(() => now.drawn(element, !before));
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {any} value
 * @param {any} old
 */
function setProp(element, name, value, old) {
  if (name === "key" || name === "drawn") return;
  if (name === "measured") {
    if (value) measure(element);
  } else if (name.startsWith("on")) {
    element.addEventListener(name.slice(2), dispatch);
  } else if (name === "vars") {
    for (const key of Object.keys({ ...old, ...value })) {
      element.style.setProperty(`--${key}`, value?.[key] ?? null);
    }
  } else if (value == null || (value === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
}

/**
 * Call the element's current listener, then redraw.
 * @param {Event} event
 */
function dispatch(event) {
  vnodes.get(/** @type {Node} */ (event.currentTarget))?.props[`on${event.type}`]?.(event);
  redraw();
}
