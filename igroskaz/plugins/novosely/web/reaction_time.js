// Times a reaction on this device, from the moment that it showed the dice.

import { request, roomPath } from "/web/core/api.js";
import { redraw } from "/web/core/dom.js";

/** @import {Connection} from "./types.js" */

const QUICKEST_MS = 150; // A tap sooner than this was on its way before the dice stopped.
const REST_MS = 300; // A hand that drums on the cards must rest this long before a tap counts.

let shown = { roll: "", ms: 0 };
/** @type {Set<Connection>} */
const reported = new Set();
/** @type {WeakMap<Connection, number>} */
const drummedMs = new WeakMap();
/** @type {Map<Connection, string>} Covers that are on their way to the server. */
export const sending = new Map();

/**
 * Call this whenever the dice have been drawn.
 * @param {Connection} screen
 * @param {Connection[]} seats Those that play on this device.
 * @returns {boolean} Whether they have only now come to rest.
 */
export function diceDrawn(screen, seats) {
  const { phase, number, shown_at } = screen.view.play.round;
  if (phase !== "racing") return false;
  const roll = `${number} ${shown_at}`;
  const fresh = shown.roll !== roll;
  if (fresh) {
    shown = { roll, ms: performance.now() };
    reported.clear();
  }
  for (const seat of seats) {
    const body = seat.offer("seen");
    if (!body || reported.has(seat)) continue;
    reported.add(seat);
    // It tells the server how slow this connection is. If it is lost, taps count as they arrive.
    request(`${roomPath(seat.code)}/actions`, { token: seat.token, body }).catch(() => {});
  }
  return fresh;
}

/**
 * @param {Connection} seat
 * @param {string} card
 * @param {Event} event The touch or key that covered it.
 */
export async function cover(seat, card, { timeStamp }) {
  const action = seat.offer("cover", { card });
  const early = seat.view.play.round.phase === "tumbling" || timeStamp < shown.ms + QUICKEST_MS;
  if (early || timeStamp < (drummedMs.get(seat) ?? -Infinity) + REST_MS) {
    drummedMs.set(seat, timeStamp);
  } else if (action && !sending.has(seat)) {
    sending.set(seat, card);
    await seat.act(action, { reaction: (timeStamp - shown.ms) / 1000 });
    sending.delete(seat);
    redraw();
  }
}
