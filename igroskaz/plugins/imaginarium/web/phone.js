// A player's own screen: what to do now, the pictures to do it with, and one button.

import { actionButton, openSheet } from "/web/ui/controls.js";
import { h } from "/web/core/dom.js";
import { putAway } from "/web/screens/local_players.js";
import { t, together } from "/web/core/words.js";
import { explained, finishButton, formFlag, quotation, revealed, signed } from "./gallery.js";
import { correction, leadForm, listen, newDraft } from "./lead.js";
import { figure, lookCloser, picture } from "./picture.js";
import { roundName, tallies } from "./table.js";
import { animal, nameOf } from "./track.js";

/** @import {Draft} from "./lead.js" */
/** @import {Card, Line} from "./types.js" */
/** @typedef {{moment: string, picked: string | null, draft: Draft, touchedX: number}} Selection */

const SWIPE_PIXELS = 40;

/** @type {WeakMap<Line, Selection>} Several players may share one screen. */
const selections = new WeakMap();

/** @param {Line} line */
export function phone(line) {
  const { play } = line.view;
  const cards = play.stage === "vote" ? play.shown : play.hand;
  const selection = selectionOf(line);
  const picked = cards.find(({ id }) => id === selection.picked);
  listen(line, selection.draft, Boolean(picked) || play.variant === "mammoth");
  const looksBack = play.reveal && (play.stage === "closing" || !cards.length);
  return h(
    ".im-seat",
    { "data-stage": play.stage, "data-round": play.round },
    h(
      ".im-seat-page",
      null,
      h(
        "header",
        { "aria-live": "polite" },
        h("div", null, h("p.im-task", null, task(line)), subject(line)),
        standing(line),
      ),
      play.sheet
        ? scores(line)
        : [
            looksBack && play.reveal
              ? h(".im-past", null, revealed(line, play.reveal))
              : spread(line, cards, picked, selection),
            h("footer", null, controls(line, picked, selection)),
          ],
    ),
  );
}

/**
 * With printed pictures, a phone only follows the race.
 * @param {Line} line
 */
function scores(line) {
  const props = { tabindex: 0, role: "group", "aria-label": t("imaginarium.scores") };
  return h(".im-past.im-scores", props, tallies(line));
}

/**
 * What is picked and half typed belongs to one round, and the vote starts afresh.
 * @param {Line} line
 */
function selectionOf(line) {
  const { round, stage, hand } = line.view.play;
  const moment = `${round} ${stage === "vote"}`;
  let selection = selections.get(line);
  const stale = selection?.picked && stage !== "vote" && !hand.some(({ id }) => id === selection?.picked);
  if (!selection || selection.moment !== moment || stale) {
    selections.set(line, (selection = { moment, picked: null, draft: newDraft(), touchedX: 0 }));
  }
  return selection;
}

/** @param {Line} line */
function thinks({ view: { play, seat } }) {
  return play.thinking.includes(seat ?? -1);
}

/** @param {Line} line */
function task(line) {
  const { play, players } = line.view;
  const can = (/** @type {string} */ type) => line.offer(type) !== undefined;
  const mammoth = play.variant === "mammoth";
  if (play.stage === "closing") return t("imaginarium.title");
  if (play.resting) return t("imaginarium.resting");
  if (play.sheet) return t("box.sheet.leads", players[play.leader]);
  if (can("associate")) return t(mammoth ? "imaginarium.you_lead_blind" : "imaginarium.you_lead");
  if (play.stage === "associate") return t("imaginarium.thinks", players[play.leader]);
  if (!thinks(line)) {
    const decided = can("vote") || can("take_back");
    return t(decided ? "imaginarium.tasks.added" : "imaginarium.tasks.silence");
  }
  if (play.stage === "add") return t("imaginarium.tasks.add", { count: play.due });
  return t(mammoth ? "imaginarium.tasks.vote_mammoth" : "imaginarium.tasks.vote");
}

/** @param {Line} line */
function subject(line) {
  const { association, form, stage } = line.view.play;
  if (association) return quotation(association.text);
  return (stage === "associate" && formFlag(form)) || h("p.hint", null, roundName(line));
}

/** @param {Line} line */
function ownElephant({ view: { play, seat } }) {
  return play.elephants.find(({ seats }) => seats.includes(seat ?? -1));
}

/** @param {Line} line */
function standing(line) {
  const elephant = ownElephant(line);
  if (!elephant) return null;
  const name = t("imaginarium.standing", { name: nameOf(line, elephant), count: elephant.steps });
  const props = { role: "img", "aria-label": name };
  return h("span.im-standing", props, animal(line, elephant), elephant.steps);
}

/**
 * All the pictures side by side, until one is picked and shown large.
 * @param {Line} line
 * @param {Card[]} cards
 * @param {Card | undefined} picked
 * @param {Selection} selection
 */
function spread(line, cards, picked, selection) {
  const { stage } = line.view.play;
  if (!cards.length) return h(".im-spread.bare", null, h("span.im-card.back"));
  const name = t(stage === "vote" ? "imaginarium.on_the_table" : "imaginarium.your_hand");
  return h(
    ".im-spread",
    { class: picked && "has-pick", vars: { count: cards.length } },
    picked && enlarged(cards, picked, selection),
    h(
      "ul.im-hand",
      { key: stage === "vote", "aria-label": name, "data-count": cards.length },
      cards.map((card, n) => h("li", { key: card.id }, small(line, card, n, selection))),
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
    onclick: () => lookCloser(cards, index),
    ontouchstart: (/** @type {TouchEvent} */ event) => (selection.touchedX = event.touches[0].clientX),
    ontouchend: (/** @type {TouchEvent} */ event) => {
      const moved = event.changedTouches[0].clientX - selection.touchedX;
      if (event.touches.length || Math.abs(moved) < SWIPE_PIXELS) return;
      selection.picked = cards[(index - Math.sign(moved) + cards.length) % cards.length].id;
    },
  };
  const lens = h("span.im-lens", null, figure("lens"));
  return h(".im-large", null, h("button.im-card", props, picture(picked), lens));
}

/**
 * @param {Line} line
 * @param {Card} card
 * @param {number} n
 * @param {Selection} selection
 */
function small(line, card, n, selection) {
  const { stage, chosen, vote } = line.view.play;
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
 * @param {Line} line
 * @param {Card | undefined} picked
 * @param {Selection} selection
 */
function controls(line, picked, selection) {
  const { play } = line.view;
  const card = picked?.id;
  if (play.stage === "closing") return [lastRound(line), finishButton(line, "large")];
  if (line.offer("associate", { card })) return leadForm(line, selection.draft, { card });
  const tap = h("p.hint", null, t("imaginarium.tasks.tap"));
  if (play.stage === "associate") return lastRound(line) ?? (play.hand.length > 0 && tap);
  const done = () => {
    selection.picked = null;
    if (!thinks(line) || play.stage !== line.view.play.stage) putAway(line);
  };
  const action = card && line.view.actions.find((each) => each.card === card);
  if (action) {
    const look = action.type === "take_back" ? "large" : "primary large";
    const name = t(`imaginarium.actions.${action.type}`, action);
    return actionButton(line, action, { class: look, done }, name);
  }
  if (thinks(line)) return picked ? h("p.hint", null, t("errors.own_picture")) : tap;
  const names = together(play.thinking.map((seat) => line.name(seat)));
  return correction(line) ?? (names && h("p.hint", null, t("imaginarium.waiting_for", { names })));
}

/**
 * This player's points in the last round, which open its pictures and votes.
 * @param {Line} line
 */
function lastRound(line) {
  const { reveal } = line.view.play;
  const move = reveal?.moves[ownElephant(line)?.elephant ?? -1];
  if (!reveal || !move) return null;
  const title = () => t("imaginarium.round", reveal);
  const body = () => [quotation(reveal.text), h(".im-past", null, revealed(line, reveal))];
  const props = { "data-open": "reveal", onclick: () => openSheet("reveal", title, body) };
  const points = h("b", null, signed(move.points));
  return h("button.button.im-result", props, points, explained(move).join(", "), figure("next"));
}
