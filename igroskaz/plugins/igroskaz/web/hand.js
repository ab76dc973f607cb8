// A hand of cards. A tap picks one, and a second tap, on its move, plays it.

import { actionButton, iconButton } from "/web/ui/controls.js";
import { h } from "/web/core/dom.js";
import { putAway } from "/web/screens/local_players.js";
import { t } from "/web/core/words.js";
import { cardFace } from "./card.js";
import { blankCard } from "./printed/status.js";
import { identity } from "./prompts.js";
import { says } from "./scenes.js";

/** @import {Prompt} from "/web/core/types.js" */
/** @import {Scene} from "./scenes.js" */
/** @import {Card, Line} from "./types.js" */

const CARD_MOVES = ["challenge", "interrupt", "lay"];
const UNDISTURBED_SECONDS = 3; // For this long, no prompt takes the place of a picked card.

/** @type {WeakMap<Line, {card: string, turn: number, at: number, seen: string[]}>} */
const picks = new WeakMap();

/**
 * @param {Line} line
 * @param {Prompt[]} prompts
 */
export function hand(line, prompts) {
  const cards = [...pickable(line, prompts), blankCard(line)].filter(Boolean);
  const props = { role: "group", "aria-label": t("igroskaz.your_hand") };
  return h(".hand", props, cards, !cards.length && h("p.hint", null, t("igroskaz.empty_hand")));
}

/**
 * @param {Line} line
 * @param {Prompt[]} prompts
 * @param {Line[]} [neighbours] Those who share the stage, where one card is picked at a time.
 */
export function pickable(line, prompts, neighbours = []) {
  const { hand: cards, hold, turn } = line.view.play;
  /** @param {Card} card */
  const tap = ({ id }) => {
    for (const other of neighbours) if (other !== line) picks.delete(other);
    // After a spoken "Interrupt!", one tap says both who and which.
    const interrupt = hold && line.offer("interrupt", { card: id });
    if (interrupt) line.act(interrupt).then((taken) => taken && putAway(line));
    else if (picks.get(line)?.card === id) picks.delete(line);
    else picks.set(line, { card: id, turn, at: line.now, seen: prompts.map(identity) });
  };
  return cards.map((card) =>
    cardFace(card, {
      "data-pick": true,
      "aria-pressed": picks.get(line)?.card === card.id,
      class: prompts.some(({ card_id }) => card_id === card.id) && "prompted",
      onclick: () => tap(card),
    }),
  );
}

/**
 * @param {Line} line
 * @param {Prompt[]} prompts
 * @returns {Scene | null}
 */
export function pickedScene(line, prompts) {
  const pick = picks.get(line);
  if (!pick) return null;
  const { hand: cards, turn } = line.view.play;
  const card = cards.find(({ id }) => id === pick.card);
  const news = prompts.some((prompt) => !pick.seen.includes(identity(prompt)));
  if (!card || turn !== pick.turn || (news && !line.secondsTo(pick.at + UNDISTURBED_SECONDS))) {
    picks.delete(line);
    return null;
  }
  const offers = CARD_MOVES.flatMap((type) => line.offer(type, { card: card.id }) ?? []);
  const done = () => {
    picks.delete(line);
    putAway(line);
  };
  return {
    name: "picked",
    title: card.title,
    text: says(offers.length ? `can_${offers[0].type}` : "cannot_play"),
    card,
    props: { drawn: followKeyboard },
    corner: iconButton("close", t("screens.cancel"), () => picks.delete(line)),
    buttons: offers.map((offer) =>
      actionButton(line, offer, { class: offer.type !== "challenge" && "primary large", done }),
    ),
  };
}

/**
 * A card that was picked by keyboard has its move under the next key, not past the whole hand.
 * @param {Element} scene
 * @param {boolean} isNew
 */
function followKeyboard(scene, isNew) {
  if (!isNew || !document.querySelector(".card:focus-visible")) return;
  /** @type {HTMLElement | null} */ (scene.querySelector(".scene-buttons button"))?.focus();
}
