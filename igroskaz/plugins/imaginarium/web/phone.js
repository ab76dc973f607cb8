// A player's own screen: what to do now, the pictures to do it with, and one button.

import { h } from "/web/core/dom.js";
import { formatList, t } from "/web/core/words.js";
import { hideHand } from "/web/screens/local_players.js";
import { actionButton } from "/web/ui/actions.js";
import { openSheet } from "/web/ui/sheets.js";
import { explained, finishButton, formFlag, quotation, revealed, signed } from "./gallery.js";
import { correction, clueForm, listen, newDraft } from "./clue_form.js";
import { figure, lookCloser, picture } from "./picture.js";
import { stageProps } from "./stage.js";
import { roundName, tallies } from "./table.js";
import { animal, nameOf } from "./track.js";

/** @import {Draft} from "./clue_form.js" */
/** @import {Card, Connection, Reveal} from "./types.js" */
/** @typedef {{moment: string, picked: string | null, draft: Draft, touchedX: number}} Selection */

const SWIPE_PIXELS = 40;

/** @type {WeakMap<Connection, Selection>} Several players may share one screen. */
const selections = new WeakMap();

/** @param {Connection} connection */
export function phone(connection) {
  const { play } = connection.view;
  const cards = play.stage === "vote" ? play.shown : play.hand;
  const selection = selectionOf(connection);
  const picked = cards.find(({ id }) => id === selection.picked);
  listen(connection, selection.draft, Boolean(picked) || play.variant === "mammoth");
  const looksBack = play.reveal && (play.stage === "closing" || !cards.length);
  return h(
    ".im-seat",
    stageProps(connection),
    h(
      ".im-seat-page",
      null,
      h(
        "header",
        { "aria-live": "polite" },
        h(
          "div",
          null,
          h("p.im-task", null, task(connection)),
          subject(connection, Boolean(looksBack)),
        ),
        standing(connection),
      ),
      play.sheet
        ? scores(connection)
        : [
            looksBack && play.reveal
              ? h(".im-past", { measured: true }, revealed(connection, play.reveal))
              : spread(connection, cards, picked, selection),
            h("footer", null, controls(connection, picked, selection)),
          ],
    ),
  );
}

/**
 * With printed pictures, a phone only follows the race.
 * @param {Connection} connection
 */
function scores(connection) {
  const props = { tabindex: 0, role: "group", "aria-label": t("imaginarium.scores") };
  return h(".im-past.im-scores", props, tallies(connection));
}

/**
 * The picked picture and the typed text are reset for each round and for its vote.
 * @param {Connection} connection
 */
function selectionOf(connection) {
  const { round, stage, hand } = connection.view.play;
  const moment = `${round} ${stage === "vote"}`;
  let selection = selections.get(connection);
  const stale =
    selection?.picked && stage !== "vote" && !hand.some(({ id }) => id === selection?.picked);
  if (!selection || selection.moment !== moment || stale) {
    selections.set(
      connection,
      (selection = {
        moment,
        picked: null,
        draft: newDraft(`${connection.code} ${connection.view.seat} clue ${round}`),
        touchedX: 0,
      }),
    );
  }
  return selection;
}

/** @param {Connection} connection */
function thinks({ view: { play, seat } }) {
  return play.thinking.includes(seat ?? -1);
}

/** @param {Connection} connection */
function task(connection) {
  const { play, players } = connection.view;
  const can = (/** @type {string} */ type) => connection.offer(type) !== undefined;
  const mammoth = play.variant === "mammoth";
  if (play.stage === "closing") return t("imaginarium.title");
  if (play.resting) return t("imaginarium.resting");
  if (play.sheet) return t("imaginarium.sheet.leads", players[play.leader]);
  if (can("associate")) return t(mammoth ? "imaginarium.you_lead_blind" : "imaginarium.you_lead");
  if (play.stage === "associate") return t("imaginarium.thinks", players[play.leader]);
  if (!thinks(connection)) {
    const decided = can("vote") || can("take_back");
    return t(decided ? "imaginarium.tasks.added" : "imaginarium.tasks.silence");
  }
  if (play.stage === "add") return t("imaginarium.tasks.add", { count: play.due });
  return t(mammoth ? "imaginarium.tasks.vote_mammoth" : "imaginarium.tasks.vote");
}

/**
 * @param {Connection} connection
 * @param {boolean} looksBack Whether the scored round's pictures are on the screen.
 */
function subject(connection, looksBack) {
  const { association, form, stage } = connection.view.play;
  if (association) return quotation(association.text);
  const flag = stage === "associate" && formFlag(form);
  return flag || h("p.hint", null, roundName(connection, looksBack));
}

/** @param {Connection} connection */
function ownElephant({ view: { play, seat } }) {
  return play.elephants.find(({ seats }) => seats.includes(seat ?? -1));
}

/** @param {Connection} connection */
function standing(connection) {
  const elephant = ownElephant(connection);
  if (!elephant) return null;
  const name = t("imaginarium.standing", {
    name: nameOf(connection, elephant),
    count: elephant.steps,
  });
  const props = { role: "img", "aria-label": name };
  return h("span.im-standing", props, animal(connection, elephant), elephant.steps);
}

/**
 * All the pictures side by side, until one is picked and shown large.
 * @param {Connection} connection
 * @param {Card[]} cards
 * @param {Card | undefined} picked
 * @param {Selection} selection
 */
function spread(connection, cards, picked, selection) {
  const { stage } = connection.view.play;
  if (!cards.length) return h(".im-spread.bare", { measured: true }, h("span.im-card.back"));
  const name = t(stage === "vote" ? "imaginarium.on_the_table" : "imaginarium.your_hand");
  return h(
    ".im-spread",
    { measured: true, class: picked && "has-pick", vars: { count: cards.length } },
    picked && enlarged(cards, picked, selection),
    h(
      "ul.im-hand",
      { key: stage === "vote", "aria-label": name, "data-count": cards.length },
      cards.map((card, n) => h("li", { key: card.id }, small(connection, card, n, selection))),
    ),
  );
}

/**
 * @param {Card[]} cards
 * @param {Card} picked
 * @param {Selection} selection
 */
function enlarged(cards, picked, selection) {
  const index = cards.indexOf(picked);
  const props = {
    "data-open": "closer",
    title: t("imaginarium.look"),
    onclick: () => lookCloser(cards, index, ({ id }) => (selection.picked = id)),
    ontouchstart: (/** @type {TouchEvent} */ event) =>
      (selection.touchedX = event.touches[0].clientX),
    ontouchend: (/** @type {TouchEvent} */ event) => {
      const moved = event.changedTouches[0].clientX - selection.touchedX;
      if (event.touches.length || Math.abs(moved) < SWIPE_PIXELS) return;
      selection.picked = cards[(index - Math.sign(moved) + cards.length) % cards.length].id;
    },
  };
  const lens = h("span.im-lens", null, figure("lens"));
  return h(".im-large", { measured: true }, h("button.im-card", props, picture(picked), lens));
}

/**
 * @param {Connection} connection
 * @param {Card} card
 * @param {number} n
 * @param {Selection} selection
 */
function small(connection, card, n, selection) {
  const { stage, chosen, vote } = connection.view.play;
  const voting = stage === "vote";
  const marked = voting ? vote === card.id : chosen.includes(card.id);
  const own = voting && chosen.includes(card.id);
  const props = {
    "data-card": card.id,
    "data-pick": true,
    "aria-pressed": selection.picked === card.id,
    onclick: () => (selection.picked = selection.picked === card.id ? null : card.id),
  };
  const mark = { role: "img", "aria-label": t("imaginarium.chosen") };
  return h(
    "button.im-card",
    props,
    voting && h("b.im-number", null, n + 1),
    picture(card),
    own && h("span.im-own", null, t("imaginarium.yours")),
    marked && h("span.im-mark", mark, figure("tick")),
  );
}

/**
 * @param {Connection} connection
 * @param {Card | undefined} picked
 * @param {Selection} selection
 */
function controls(connection, picked, selection) {
  const { play } = connection.view;
  const card = picked?.id;
  if (play.stage === "closing") return [lastRound(connection), finishButton(connection, "large")];
  if (connection.offer("associate", { card }))
    return clueForm(connection, selection.draft, { card });
  const tap = h("p.hint", null, t("imaginarium.tasks.tap"));
  if (play.stage === "associate") return lastRound(connection) ?? (play.hand.length > 0 && tap);
  const done = () => {
    selection.picked = null;
    if (!thinks(connection)) hideHand(connection);
  };
  const action = card && connection.view.actions.find((each) => each.card === card);
  if (action) {
    const look = action.type === "take_back" ? "large" : "primary large";
    const name = t(`imaginarium.actions.${action.type}`, action);
    return actionButton(connection, action, { class: look, done }, name);
  }
  if (thinks(connection)) return picked ? h("p.hint", null, t("errors.own_picture")) : tap;
  const names = formatList(play.thinking.map((seat) => connection.name(seat)));
  return (
    correction(connection) ?? (names && h("p.hint", null, t("imaginarium.waiting_for", { names })))
  );
}

/**
 * This player's points in the last round, which open its pictures and votes.
 * @param {Connection} connection
 */
function lastRound(connection) {
  const { reveal } = connection.view.play;
  if (!reveal) return null;
  const move = reveal.moves[ownElephant(connection)?.elephant ?? -1];
  const title = () => t("imaginarium.round", reveal);
  const body = () => [
    quotation(reveal.text),
    h(".im-past", { measured: true }, revealed(connection, reveal)),
  ];
  const props = { "data-open": "reveal", onclick: () => openSheet("reveal", title, body) };
  const result = move ? explained(move).join(", ") : finders(connection, reveal);
  return h(
    "button.button.im-result",
    props,
    move && h("b", null, signed(move.moved)),
    `${title()}: ${result}`,
    figure("next"),
  );
}

/**
 * The result for an adult who leads several children, and so has no elephant.
 * @param {Connection} connection
 * @param {Reveal} reveal
 */
function finders(connection, { shown, leader }) {
  const seats = shown.find(({ owner }) => owner === leader)?.voters ?? [];
  const names = formatList(seats.map((seat) => connection.name(seat)));
  return names ? t("imaginarium.found_by", { names }) : t("imaginarium.reasons.too_hard");
}
