// Several children at one screen: each finger carries its own animal.

import { h } from "/web/core/dom.js";
import { token } from "./pictures.js";
import { cover } from "./reaction_time.js";

/** @import {Connection, Play} from "./types.js" */
/** @typedef {PointerEvent & {currentTarget: Element}} Touch */

/** @type {Map<number, {seat: Connection, x: number, y: number, over?: string}>} By pointer. */
const drags = new Map();
/** @type {Connection | null} The animal that was tapped, and goes to the next card that is tapped. */
let picked = null;

/** @param {Connection | null} seat */
export function pick(seat) {
  picked = seat;
}

/**
 * The player who makes a tap on a card.
 * @param {Connection[]} seats Those that play on this device.
 */
export function tapper(seats) {
  return seats.length === 1 ? seats[0] : seats.find((seat) => seat === picked);
}

/** @param {string} card */
export function isAimedAt(card) {
  return [...drags.values()].some(({ over }) => over === card);
}

/** @param {PointerEvent} event */
function under({ clientX, clientY }) {
  return document.elementFromPoint(clientX, clientY);
}

/** @param {PointerEvent} event */
function cardUnder(event) {
  return under(event)?.closest(".nv-card")?.getAttribute("data-card") ?? undefined;
}

/**
 * The listeners of an animal that can be carried.
 * @param {Connection} seat
 */
export function handle(seat) {
  const toggle = () => pick(picked === seat ? null : seat);
  const drop = (/** @type {Touch} */ event) => drags.delete(event.pointerId);
  return {
    "aria-pressed": picked === seat,
    onpointerdown: (/** @type {Touch} */ event) => {
      if ([...drags.values()].some((drag) => drag.seat === seat)) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      drags.set(event.pointerId, { seat, x: event.clientX, y: event.clientY });
    },
    onpointermove: (/** @type {Touch} */ event) => {
      const moved = { seat, x: event.clientX, y: event.clientY, over: cardUnder(event) };
      if (drags.has(event.pointerId)) drags.set(event.pointerId, moved);
    },
    onpointerup: (/** @type {Touch} */ event) => {
      if (!drop(event)) return;
      const card = cardUnder(event);
      if (card) cover(seat, card, event);
      else if (event.currentTarget.contains(under(event))) toggle();
    },
    onpointercancel: drop,
    onlostpointercapture: drop,
    oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
    // A keyboard or a screen reader clicks with no pointer.
    onclick: (/** @type {MouseEvent} */ event) => event.detail === 0 && toggle(),
  };
}

/** @param {Play} play */
export function carried(play) {
  return [...drags].map(([key, { seat, x, y }]) =>
    h(".nv-carried", { key, vars: { x: `${x}px`, y: `${y}px` } }, token(play, seat.view.seat ?? 0)),
  );
}

/**
 * Drop the drags of other seats: a removed element gets no `pointerup`.
 * @param {Connection[]} seats
 */
export function keepDragsOf(seats) {
  for (const [key, { seat }] of drags) if (!seats.includes(seat)) drags.delete(key);
}
