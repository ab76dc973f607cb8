// The 7 by 4 cards, which turn over once they are judged.

import { h } from "/web/core/dom.js";
import { t } from "/web/core/words.js";
import { isAimedAt, tapCard } from "./drags.js";
import { describe, house, picture, RESCUE, token } from "./pictures.js";
import { sending } from "./reaction_time.js";
import { missedCards, onShow } from "./results.js";

/** @import {Card, Connection, Play, Verdict} from "./types.js" */

const COLUMNS = 7;
const MISTAKE_SECONDS = 2;
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -COLUMNS, ArrowDown: COLUMNS };

let focused = 0; // The index of the only card that Tab stops at.
/** @type {{roll: number, at: Map<number, number>}} When each seat's mistake was first drawn. */
let mistakes = { roll: 0, at: new Map() };

/**
 * @param {Connection} screen
 * @param {Connection[]} seats Those that play on this device.
 */
export function board(screen, seats) {
  const { play } = screen.view;
  const turned = onShow(play).verdicts.filter((verdict) => turnsCard(screen, verdict));
  return h(
    ".nv-board",
    {
      role: "group",
      "aria-label": t("novosely.village"),
      onkeydown: walk,
      class: missedCards(play).length > 0 && "missed",
    },
    play.grid.map((card, place) => cardAt(screen, seats, card, place, turned)),
  );
}

/**
 * A card that was covered by mistake turns back soon, since the game goes on.
 * @param {Connection} screen
 * @param {Verdict} verdict
 */
function turnsCard(screen, { result, seat }) {
  if (result !== "mistake") return result !== "late";
  const roll = onShow(screen.view.play).shown_at;
  if (mistakes.roll !== roll) mistakes = { roll, at: new Map() };
  const since = mistakes.at.get(seat) ?? screen.now;
  mistakes.at.set(seat, since);
  return screen.secondsTo(since + MISTAKE_SECONDS) > 0;
}

/**
 * @param {Connection} screen
 * @param {Connection[]} seats
 * @param {Card} card
 * @param {number} place
 * @param {Verdict[]} turned
 */
function cardAt(screen, seats, card, place, turned) {
  const { play } = screen.view;
  const verdict = turned.filter((each) => each.card === card.id && !hidesTarget(play, each)).pop();
  const gone = card.owner !== null || (card.id === RESCUE && play.dice === 1);
  const tap = (/** @type {Event} */ event) => tapCard(seats, card.id, event);
  const missed = missedCards(play);
  const wasOwned = play.grid.some(({ id, owner }) => owner !== null && missed.includes(id));
  const answer = card.id === RESCUE ? wasOwned && !gone : missed.includes(card.id) && !gone;
  const props = {
    key: card.id,
    type: "button",
    class: [verdict && "turned", gone && "gone", isAimedAt(card.id) && "aimed", answer && "answer"],
    "data-card": card.id,
    "aria-label": nameOf(screen, card),
    "aria-disabled": !seats.some((seat) => seat.offer("cover", { card: card.id })),
    tabindex: place === focused ? 0 : -1,
    onfocus: () => (focused = place),
    // A tap counts on press, not on release.
    onpointerdown: (/** @type {PointerEvent} */ event) => event.button === 0 && tap(event),
    onclick: (/** @type {MouseEvent} */ event) => event.detail === 0 && tap(event),
    oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
  };
  const front = gone ? picture("plot") : card.id === RESCUE ? picture(RESCUE) : house(card.id);
  const back = card.id === RESCUE ? verdict?.result !== "mistake" && verdict?.house : card.id;
  const faces = back ? back.split("-").map((face) => `face-${face}`) : [];
  return h(
    "button.nv-card",
    props,
    h(
      "span.nv-leaf",
      null,
      h("span.nv-front", null, front),
      h("span.nv-back", null, verdict && faces.map((face) => picture(face))),
    ),
    h(
      "span.nv-hands",
      null,
      verdict ? token(play, verdict.seat) : hands(play, seats, card.id),
      verdict && picture(verdict.result === "mistake" ? "wrong" : "right", { class: "nv-mark" }),
    ),
  );
}

/**
 * After a wrong name, "?" is still the card that the others must find.
 * @param {Play} play
 * @param {Verdict} verdict
 */
function hidesTarget(play, { card, result }) {
  return card === RESCUE && result === "mistake" && play.round.phase !== "ready";
}

/**
 * The animals on a card. A device shows its own before the server confirms it.
 * @param {Play} play
 * @param {Connection[]} seats
 * @param {string} card
 */
function hands(play, seats, card) {
  const known = [play, ...seats.map((seat) => seat.view.play)].flatMap(({ round }) => round.covers);
  const covers = known.filter((each) => each.card === card);
  const sent = seats.filter((seat) => sending.get(seat) === card).map(({ view }) => view.seat ?? 0);
  return [
    [...new Set([...covers.map(({ seat }) => seat), ...sent])].map((seat) => token(play, seat)),
    covers.some(({ held }) => held) && picture("hourglass", { class: "nv-mark held" }),
  ];
}

/**
 * @param {Connection} screen
 * @param {Card} card
 */
function nameOf(screen, { id, owner }) {
  if (id === RESCUE) return t("novosely.rescue");
  if (owner === null) return describe(id);
  return t("novosely.owned", { house: describe(id), name: screen.name(owner) });
}

/** @param {KeyboardEvent & {currentTarget: Element}} event */
function walk(event) {
  if (!(event.key in STEPS)) return;
  event.preventDefault();
  focusCard(focused + STEPS[event.key]);
}

export function focusCard(place = focused) {
  /** @type {HTMLElement | undefined} */ (document.querySelectorAll(".nv-card")[place])?.focus();
}
