// What came of a round: in words, and in pictures for those who cannot read.

import { h, redraw } from "/web/core/dom.js";
import { formatList, t } from "/web/core/words.js";
import { hint } from "./drags.js";
import { house, picture, token } from "./pictures.js";

/** @import {Connection, Play, Round, Verdict} from "./types.js" */

const WINNING_ROUND_MS = 5000;
// The news is set smaller beyond each of these lengths.
const LONG_CHARACTERS = 44;
const VERY_LONG_CHARACTERS = 85;

/** @type {WeakMap<Connection, number>} Until when each screen shows the round that won the game. */
const finaleDue = new WeakMap();

/**
 * The round on show: the last one stays until the dice are rolled again.
 * @param {Play} play
 * @returns {Round}
 */
export function onShow({ round, previous }) {
  return round.phase === "ready" && previous ? previous : round;
}

/**
 * The cards that were sought, once a round has ended with no winner.
 * @param {Play} play
 */
export function missedCards(play) {
  const { phase, faces, verdicts } = onShow(play);
  if (phase !== "over" || verdicts.some(isWin) || !Object.keys(faces).length) return [];
  const matching = play.grid.filter(({ features }) =>
    Object.entries(faces).every(([die, face]) => features[die] === face),
  );
  const free = matching.filter(({ owner }) => owner === null);
  return (free.length ? free : matching).map(({ id }) => id);
}

/**
 * Call this whenever the game is drawn.
 * @param {Connection} screen
 */
export function notePlaying(screen) {
  if (screen.view.phase === "playing") finaleDue.set(screen, Infinity);
}

/**
 * A screen that followed the game shows its last round for a while before the winners.
 * @param {Connection} screen
 */
export function delaysFinale(screen) {
  if (finaleDue.get(screen) === Infinity && screen.view.play.round.verdicts.length) {
    finaleDue.set(screen, performance.now() + WINNING_ROUND_MS);
    setTimeout(redraw, WINNING_ROUND_MS + 10);
  }
  const left = (finaleDue.get(screen) ?? 0) - performance.now();
  return left > 0 && left < Infinity;
}

/** @param {Connection} screen */
export function news(screen) {
  const [seats, says] = headline(screen);
  const size = [
    says.length > LONG_CHARACTERS && "long",
    says.length > VERY_LONG_CHARACTERS && "very-long",
  ];
  const tokens = seats.map((seat) => token(screen.view.play, seat));
  return h(
    "p.nv-news",
    { role: "status", class: size },
    h("span.nv-faces", null, tokens),
    h("span.nv-says", null, says),
  );
}

/**
 * Lies over the cards until the next roll: the house goes from one animal to the other.
 * @param {Play} play
 */
export function theft(play) {
  const {
    seat,
    other,
    house: id,
  } = onShow(play).verdicts.find((it) => it.result === "stole") ?? {};
  if (seat == null || other == null || !id) return null;
  return h(
    ".nv-theft",
    { "aria-hidden": "true" },
    token(play, other),
    picture("onward"),
    h("span.nv-stolen", null, house(id)),
    picture("onward"),
    token(play, seat),
  );
}

/** @param {Verdict} verdict */
function isWin({ result }) {
  return result !== "mistake" && result !== "late";
}

/**
 * Whose animals to show, and what to say beside them.
 * @param {Connection} screen
 * @returns {[number[], string]}
 */
function headline(screen) {
  const { play } = screen.view;
  const { phase, roller, naming } = play.round;
  const { verdicts, phase: shownPhase } = onShow(play);
  if (naming) return [[naming.seat], t("novosely.says.naming", { name: screen.name(naming.seat) })];
  if (hint()) return [[], t(`novosely.hints.${hint()}`)];
  const won = shownPhase === "over" ? verdicts.filter(isWin) : [];
  if (won.length > 1) {
    const seats = won.map(({ seat }) => seat);
    const names = formatList(seats.map((seat) => screen.name(seat)));
    const key = names.length > VERY_LONG_CHARACTERS ? "shared_by_many" : "shared";
    return [seats, t(`novosely.says.${key}`, { names })];
  }
  const latest = won[0] ?? verdicts[verdicts.length - 1];
  const missed = missedCards(play).length > 0 && t("novosely.says.answer");
  if (latest) return [[latest.seat], [told(screen, latest), missed].filter(Boolean).join(" ")];
  if (missed) return [[], `${t("novosely.says.nobody")} ${missed}`];
  const says = t(`novosely.says.${phase}`, { name: screen.name(roller) });
  return [phase === "ready" ? [roller] : [], says];
}

/**
 * @param {Connection} screen
 * @param {Verdict} verdict
 */
function told(screen, { seat, result, cause, house, other }) {
  const names = { name: screen.name(seat), other: screen.name(other) };
  const says = t(`novosely.says.${cause ?? result}`, names);
  return result === "mistake" && house ? `${says} ${t("novosely.says.gave_back")}` : says;
}
