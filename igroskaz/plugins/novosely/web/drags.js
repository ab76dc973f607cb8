// Several children at one screen: each drags their own animal, or taps it and then a card.

import { h, redraw } from "/web/core/dom.js";
import { token } from "./pictures.js";
import { cover } from "./reaction_time.js";

/** @import {Connection, Play, Round} from "./types.js" */
/** @typedef {PointerEvent & {currentTarget: Element}} Touch */

const HINT_MS = 4000;

/** @type {Map<number, {seat: Connection, x: number, y: number, over?: string}>} By pointer. */
const drags = new Map();
/** @type {Set<Connection>} The animals that were tapped, and wait for a tap on a card. */
const picked = new Set();
let pickedIn = ""; // The race that they were picked in.
/** @type {"pick" | "drag" | null} */
let shownHint = null;
let hintTimer = 0;

/** What a tap on a card lacked, for a few seconds after it. */
export function hint() {
  return shownHint;
}

/**
 * Pick one animal alone, as its number on the keyboard does.
 * @param {Connection} seat
 */
export function pickOnly(seat) {
  picked.clear();
  toggle(seat);
}

/**
 * Call this before the game is drawn. An animal stays picked only while its player is racing.
 * @param {Play} play
 */
export function forgetOldPicks({ round, players }) {
  const race = `${round.number} ${round.shown_at}`;
  if (race !== pickedIn) [pickedIn, shownHint] = [race, null];
  for (const seat of picked) {
    if (!isRolled(round) || !players[seat.view.seat ?? -1]?.racing) picked.delete(seat);
  }
}

/**
 * A tap on a card is the picked animal's. With several picked, nobody can tell whose it is.
 * @param {Connection[]} seats Those that play on this device.
 * @param {string} card
 * @param {Event} event
 */
export function tapCard(seats, card, event) {
  const tappers = seats.length === 1 ? seats : seats.filter((seat) => picked.has(seat));
  if (tappers.length === 1) {
    if (tappers[0].offer("cover", { card })) picked.clear();
    cover(tappers[0], card, event);
  } else if (seats.some((seat) => seat.offer("cover"))) {
    picked.clear();
    showHint(tappers.length ? "drag" : "pick");
  }
}

/** @param {Round} round */
function isRolled({ phase }) {
  return phase === "tumbling" || phase === "racing";
}

/** @param {Connection} seat */
function toggle(seat) {
  shownHint = null;
  if (!picked.delete(seat)) picked.add(seat);
}

/** @param {"pick" | "drag"} name */
function showHint(name) {
  shownHint = name;
  clearTimeout(hintTimer);
  hintTimer = setTimeout(() => {
    shownHint = null;
    redraw();
  }, HINT_MS);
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
  const drop = (/** @type {Touch} */ event) => drags.delete(event.pointerId);
  return {
    "aria-pressed": picked.has(seat),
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
      if (card) {
        picked.delete(seat);
        cover(seat, card, event);
      } else if (event.currentTarget.contains(under(event))) toggle(seat);
    },
    onpointercancel: drop,
    onlostpointercapture: drop,
    oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
    // A keyboard or a screen reader clicks with no pointer.
    onclick: (/** @type {MouseEvent} */ event) => event.detail === 0 && toggle(seat),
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
