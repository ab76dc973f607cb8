// What lies on the table: the association, the numbered pictures, and a round once it is scored.

import { h, icon } from "/web/core/dom.js";
import { formatList, t } from "/web/core/words.js";
import { actionButton } from "/web/ui/actions.js";
import { colourOf, countdown, seal } from "/web/ui/controls.js";
import { figure, lookCloser, picture } from "./picture.js";
import { animal } from "./track.js";

/** @import {Card, Connection, Move, Reveal, Revealed} from "./types.js" */

// An association is set smaller beyond each of these lengths.
const LONG_CHARACTERS = 48;
const VERY_LONG_CHARACTERS = 130;
const LONG_NAME_CHARACTERS = 14;
const CLOSING_SECONDS = 20;

/** @param {string} text */
export function quotation(text) {
  const size = [
    text.length > LONG_CHARACTERS && "long",
    text.length > VERY_LONG_CHARACTERS && "very-long",
  ];
  const props = { key: text, class: size, tabindex: 0 };
  const words = text ? h("q", null, text) : [icon("microphone"), " ", t("imaginarium.aloud")];
  return h("p.im-words", props, words);
}

/** @param {string | null} form */
export function formFlag(form) {
  if (!form) return null;
  return h("span.im-flag", { "data-form": form }, figure(form), t(`imaginarium.forms.${form}`));
}

/** @param {Card[]} cards */
export function numbered(cards) {
  return gallery(
    "vote",
    cards.map((card, n) => h("li", { key: card.id, vars: { n } }, framed(cards, n))),
  );
}

/**
 * @param {Connection} connection
 * @param {Reveal} reveal
 */
export function revealed(connection, { shown, leader }) {
  const sought = connection.view.play.variant === "mammoth" ? null : leader;
  return gallery(
    "reveal",
    shown.map((card, n) =>
      h(
        "li",
        { key: card.id, class: card.owner === sought && "sought", vars: { n } },
        framed(shown, n),
        voters(connection, card),
        owner(connection, card, card.owner === sought),
      ),
    ),
  );
}

/**
 * @param {string} name
 * @param {import("/web/core/dom.js").Child[]} items
 */
export function gallery(name, items) {
  const props = { key: name, "data-gallery": name, vars: { count: items.length } };
  return h("ol.im-gallery", { ...props, "aria-label": t("imaginarium.on_the_table") }, items);
}

/** @param {number} points */
export function signed(points) {
  return points > 0 ? `+${points}` : String(points).replace("-", "−");
}

/**
 * Each gain of a round, with its reason.
 * @param {Move} move
 */
export function explained({ gains, points, moved }) {
  if (!gains.length) return [t("imaginarium.no_points")];
  const reasons = gains.map(({ reason, points }) => {
    const words = t(`imaginarium.reasons.${reason}`, { count: points });
    return gains.length > 1 ? `${words} ${signed(points)}` : words;
  });
  return moved === points ? reasons : [...reasons, t("imaginarium.stops_at_start")];
}

/**
 * @param {Connection} connection
 * @param {string} [size]
 */
export function finishButton(connection, size) {
  const { closes_at } = connection.view.play;
  const clock = closes_at !== null && countdown(connection, closes_at, CLOSING_SECONDS);
  const content = [t("imaginarium.actions.finish"), clock];
  return actionButton(
    connection,
    connection.offer("finish"),
    { class: ["gold", size].join(" ") },
    content,
  );
}

/**
 * @param {Card[]} cards
 * @param {number} n
 */
function framed(cards, n) {
  const onclick = () => lookCloser(cards, n);
  const props = { "data-card": cards[n].id, title: t("imaginarium.look"), onclick };
  return h("button.im-card", props, h("b.im-number", null, n + 1), picture(cards[n]));
}

/**
 * @param {Connection} connection
 * @param {Revealed} card
 */
function voters(connection, { voters: seats }) {
  if (!seats.length) return null;
  const name = t("imaginarium.votes_of", {
    names: formatList(seats.map((s) => connection.name(s))),
  });
  const seals = seats.map((seat) => seal(connection.view.players[seat]));
  return h("span.im-voters", { role: "img", "aria-label": name, title: name }, seals);
}

/**
 * @param {Connection} connection
 * @param {Revealed} card
 * @param {boolean} sought
 */
function owner(connection, { owner: seat }, sought) {
  const { variant } = connection.view.play;
  const stranger = variant === "three" ? "unseen" : variant === "mammoth" ? "mammoth" : "from_deck";
  if (seat !== null) return nameTag(connection, seat, sought && icon("crown"));
  const mammoth = sought && animal(connection, { seats: [] });
  return h("span.im-owner", null, mammoth, h("span.name", null, t(`imaginarium.${stranger}`)));
}

/**
 * Whose a picture is. A long name would crowd the picture, so the player's seal stands for it.
 * @param {Connection} connection
 * @param {number} seat
 * @param {import("/web/core/dom.js").Child} [mark]
 */
export function nameTag(connection, seat, mark) {
  const player = connection.view.players[seat];
  const { name } = player;
  const who = isLong(name)
    ? [seal(player), h("span.visually-hidden", null, name)]
    : h("span.name", null, name);
  return h("span.im-owner", { vars: colourOf(seat), title: name }, mark, who);
}

/** @param {string} name */
export function isLong(name) {
  return name.length > LONG_NAME_CHARACTERS;
}
