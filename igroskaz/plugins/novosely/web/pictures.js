// Houses, dice and animals, put together from the parts in art.svg.

import { h } from "/web/core/dom.js";
import { t } from "/web/core/words.js";
import { colourOf } from "/web/ui/controls.js";

/** @import {Props} from "/web/core/dom.js" */
/** @import {Play} from "./types.js" */

const ART = "/web/games/novosely/art.svg";
const ANIMALS = ["fox", "hare", "frog", "owl", "bear", "cat", "pig", "chick"]; // As they are dealt.
const MOODS = 5;
export const RESCUE = "rescue";

/** @param {string} name */
const part = (name) => h("use", { href: `${ART}#${name}` });

/**
 * @param {string} name
 * @param {Props} [props]
 */
export function picture(name, props) {
  return h("svg.nv-picture", { "aria-hidden": "true", ...props }, part(name));
}

/** @param {string} id Its three features, as in "logs-red-ladder". */
export function house(id) {
  const [walls, roof, detail] = id.split("-");
  // Each house has a fixed facial expression, unrelated to its features.
  const mood = [...id].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 997, 0) % MOODS;
  const parts = ["lawn", walls, `mood-${mood}`, roof, detail];
  return h("svg.nv-house", { viewBox: "0 0 100 128", "aria-hidden": "true" }, parts.map(part));
}

/** @param {string} id */
export function describe(id) {
  const [walls, roof, detail] = id.split("-").map((face) => t(`novosely.faces.${face}`));
  return t("novosely.house", { walls, roof, detail });
}

/**
 * A player's animal on their colour.
 * @param {Play} play
 * @param {number} seat
 */
export function token(play, seat) {
  const props = { key: `token ${seat}`, vars: colourOf(seat) };
  return h("span.nv-token", props, picture(play.players[seat].animal));
}

/**
 * A child who cannot read knows their animal, in the lobby and the scores too.
 * @param {import("/web/core/types.js").View<Play | null>} view
 * @param {number} seat
 */
export function badge({ play }, seat) {
  const animal = play ? play.players[seat]?.animal : ANIMALS[seat];
  return animal ? h("span.nv-token.nv-badge", { vars: colourOf(seat) }, picture(animal)) : null;
}
