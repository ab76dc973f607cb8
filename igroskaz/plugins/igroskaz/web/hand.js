// A hand of cards. A tap picks one, and a second tap, on its move, plays it.

import { h } from "/web/core/dom.js";
import { keyboardFocus } from "/web/core/focus.js";
import { t } from "/web/core/words.js";
import { hideHand } from "/web/screens/local_players.js";
import { actionButton } from "/web/ui/actions.js";
import { iconButton } from "/web/ui/controls.js";
import { cardFace } from "./card.js";
import { blankCard } from "./printed/status.js";
import { identity } from "./prompts.js";
import { says } from "./scenes.js";

/** @import {Prompt} from "/web/core/types.js" */
/** @import {Scene} from "./scenes.js" */
/** @import {Card, Connection} from "./types.js" */

const CARD_MOVES = ["challenge", "interrupt", "lay"];
const UNDISTURBED_SECONDS = 3; // For this long, no prompt takes the place of a picked card.

/** @type {WeakMap<Connection, {card: string, turn: number, at: number, seen: string[]}>} */
const picks = new WeakMap();

/**
 * @param {Connection} connection
 * @param {Prompt[]} prompts
 */
export function hand(connection, prompts) {
  const cards = [...pickable(connection, prompts), blankCard(connection)].filter(Boolean);
  const props = { role: "group", "aria-label": t("igroskaz.your_hand") };
  return h(".hand", props, cards, !cards.length && h("p.hint", null, t("igroskaz.empty_hand")));
}

/**
 * @param {Connection} connection
 * @param {Prompt[]} prompts
 * @param {Connection[]} [neighbours] Those who share the stage, where one card is picked at a time.
 */
export function pickable(connection, prompts, neighbours = []) {
  const { hand: cards, request, turn } = connection.view.play;
  /** @param {Card} card */
  const tap = ({ id }) => {
    for (const other of neighbours) if (other !== connection) picks.delete(other);
    // After a spoken interruption or challenge, one tap says both who and which.
    const awaited = request && [null, connection.view.seat].includes(request.seat);
    const move = awaited && connection.offer(request.kind, { card: id });
    if (move) connection.act(move).then((taken) => taken && hideHand(connection));
    else if (picks.get(connection)?.card === id) picks.delete(connection);
    else picks.set(connection, { card: id, turn, at: connection.now, seen: prompts.map(identity) });
  };
  return cards.map((card) =>
    cardFace(card, {
      "data-pick": true,
      "aria-pressed": picks.get(connection)?.card === card.id,
      class: prompts.some(({ card_id }) => card_id === card.id) && "prompted",
      onclick: () => tap(card),
    }),
  );
}

/**
 * @param {Connection} connection
 * @param {Prompt[]} prompts
 * @returns {Scene | null}
 */
export function pickedScene(connection, prompts) {
  const pick = picks.get(connection);
  if (!pick) return null;
  const { hand: cards, turn } = connection.view.play;
  const card = cards.find(({ id }) => id === pick.card);
  const news = prompts.some((prompt) => !pick.seen.includes(identity(prompt)));
  if (
    !card ||
    turn !== pick.turn ||
    (news && !connection.secondsTo(pick.at + UNDISTURBED_SECONDS))
  ) {
    picks.delete(connection);
    return null;
  }
  const offers = CARD_MOVES.flatMap((type) => connection.offer(type, { card: card.id }) ?? []);
  const done = () => {
    picks.delete(connection);
    hideHand(connection);
  };
  return {
    name: "picked",
    title: card.title,
    text: says(offers.length ? `can_${offers[0].type}` : "cannot_play"),
    card,
    props: { drawn: followKeyboard },
    corner: iconButton("close", t("screens.cancel"), () => picks.delete(connection)),
    buttons: offers.map((offer) =>
      actionButton(connection, offer, {
        class: offer.type !== "challenge" && "primary large",
        done,
      }),
    ),
  };
}

/**
 * When a card is picked by keyboard, move the focus straight to its button.
 * @param {Element} scene
 * @param {boolean} isNew
 */
function followKeyboard(scene, isNew) {
  if (!isNew || !keyboardFocus()?.matches(".card")) return;
  /** @type {HTMLElement | null} */ (scene.querySelector(".scene-buttons button"))?.focus();
}
