// The big screen: the association in the sky, the pictures under it, and the track on the ground.

import { actionButton, colourOf, seal } from "/web/ui/controls.js";
import { h, icon } from "/web/core/dom.js";
import { t, together } from "/web/core/words.js";
import {
  explained,
  finishButton,
  formFlag,
  gallery,
  numbered,
  quotation,
  revealed,
  signed,
} from "./gallery.js";
import { figure } from "./picture.js";
import { steps } from "./rules.js";
import { scoresheet } from "./scoresheet.js";
import { nameOf, track } from "./track.js";

/** @import {Elephant, Line} from "./types.js" */

const FAN = 3;

/** @param {Line} line */
export function table(line) {
  const { play } = line.view;
  const told = !play.sheet && (play.association ?? play.reveal);
  const teller = play.reveal?.leader ?? play.leader;
  return h(
    "main.book.im-table",
    { "data-stage": play.stage, "data-round": play.round, "data-printed": Boolean(play.sheet) },
    h(
      "header",
      null,
      h("p.im-round", null, roundName(line)),
      h(
        ".im-told",
        { "aria-live": "polite" },
        told && seal(line.view.players[teller]),
        told ? quotation(told.text) : h("h1.im-words", null, t("imaginarium.title")),
      ),
    ),
    h(".im-status", { role: "status" }, status(line), actionButton(line, line.offer("unscore"))),
    h(".im-middle", null, middle(line)),
    tallies(line),
    track(line),
  );
}

/** @param {Line} line */
export function tallies(line) {
  const items = line.view.play.elephants.map((elephant) => tally(line, elephant));
  return h("ol.im-tallies", null, items);
}

/** @param {Line} line */
export function roundName({ view: { play } }) {
  if (play.stage === "closing") return t("imaginarium.last_round");
  return t(play.rounds ? "imaginarium.round_of" : "imaginarium.round", { ...play });
}

/** @param {Line} line */
function status(line) {
  const { play, players } = line.view;
  if (play.stage === "closing") return finishButton(line);
  if (play.resting) return h("span", null, t("imaginarium.resting"));
  if (play.sheet) {
    const leads = h(
      "b",
      { "data-leader": play.leader },
      t("box.sheet.leads", players[play.leader]),
    );
    return [leads, formFlag(play.form)];
  }
  const names = (/** @type {number[]} */ seats) => together(seats.map((s) => line.name(s)));
  const skipped = names([...new Set(play.skipped)]);
  const task = { add: "adding", vote: play.variant === "mammoth" ? "vote_mammoth" : "vote" };
  return [
    play.stage === "add" || play.stage === "vote"
      ? [
          h("b", null, t(`imaginarium.tasks.${task[play.stage]}`)),
          h("span.name", null, t("imaginarium.waiting_for", { names: names(play.thinking) })),
        ]
      : [
          skipped && h("span", null, t("imaginarium.skipped", { names: skipped })),
          h("b", { "data-leader": play.leader }, t("imaginarium.thinks", players[play.leader])),
        ],
    formFlag(play.form),
    play.thinking
      .filter((seat) => !players[seat].online)
      .slice(0, 1)
      .map((player) => {
        const name = t("imaginarium.go_on_without", players[player]);
        return actionButton(line, line.offer("away", { player }), {}, h("span.name", null, name));
      }),
  ];
}

/** @param {Line} line */
function middle(line) {
  const { play } = line.view;
  const score = line.offer("score");
  if (play.sheet && score) return scoresheet(line, play.sheet, score);
  if (play.sheet && play.stage === "closing") {
    return h("p.scoresheet-closing", null, t("box.sheet.closing"));
  }
  if (play.reveal && !play.sheet) return revealed(line, play.reveal);
  if (play.stage === "vote") return numbered(play.shown);
  if (play.stage === "add") return faceDown(line);
  const fan = Array.from({ length: FAN }, (_, n) => h("span.im-card.back", { vars: { n } }));
  return h(".im-intro", { tabindex: 0 }, h(".im-fan", null, fan), steps(line));
}

/**
 * A place for each player, which their card covers once they have chosen.
 * @param {Line} line
 */
function faceDown(line) {
  const { play, players } = line.view;
  const places = play.order.map((seat) =>
    h(
      "li",
      { key: seat, vars: { n: 0 } },
      play.thinking.includes(seat)
        ? h("span.im-card.vacant", { key: "vacant" }, seal(players[seat]))
        : h("span.im-card.back", { key: "back" }),
      h("span.im-owner", { vars: colourOf(seat) }, h("span.name", null, line.name(seat))),
    ),
  );
  return gallery("add", places);
}

/**
 * @param {Line} line
 * @param {Elephant} elephant
 */
function tally(line, elephant) {
  const { play, players } = line.view;
  const { seats, lap } = elephant;
  const move = play.reveal?.moves[elephant.elephant];
  const reasons = move && explained(move).map((words) => h("span", null, words));
  const absent = seats.length > 0 && seats.every((s) => players[s].away || players[s].left);
  const leads = seats.includes(play.leader) && play.stage !== "closing";
  const thinks = seats.some((seat) => play.thinking.includes(seat));
  const decided = play.association && seats.length > 0 && !thinks && !absent;
  return h(
    "li",
    {
      key: elephant.elephant,
      "data-tally": elephant.elephant,
      class: [absent && "absent", leads && seats.length === 1 && "leads"],
    },
    seats.map((seat) => seal(players[seat])),
    h("span.name", null, nameOf(line, elephant)),
    h("b.steps", { title: lap > 1 && t("imaginarium.lap", { lap }) }, elephant.steps),
    h(
      "span.news",
      null,
      move && h("b.points", { class: move.points <= 0 && "none" }, signed(move.points)),
      reasons && h("span", null, reasons),
      !move && thinks && !play.sheet && h("span.im-dots", { "aria-hidden": "true" }, "•••"),
      decided && (leads && seats.length === 1 ? icon("crown") : figure("tick")),
    ),
  );
}
