// The big screen: the association in the sky, the pictures under it, and the track on the ground.

import { h, icon } from "/web/core/dom.js";
import { formatList, t } from "/web/core/words.js";
import { actionButton } from "/web/ui/actions.js";
import { seal } from "/web/ui/controls.js";
import {
  explained,
  finishButton,
  formFlag,
  gallery,
  isLong,
  nameTag,
  numbered,
  quotation,
  revealed,
  signed,
} from "./gallery.js";
import { figure } from "./picture.js";
import { steps } from "./rules.js";
import { scoresheet } from "./scoresheet.js";
import { stageProps } from "./stage.js";
import { nameOf, track } from "./track.js";

/** @import {Elephant, Connection} from "./types.js" */

const FAN = 3;
const LONG_LIST_CHARACTERS = 40;

/** @param {Connection} connection */
export function table(connection) {
  const { play } = connection.view;
  const clue = !play.sheet && (play.association ?? play.reveal);
  const leader = play.reveal?.leader ?? play.leader;
  return h(
    "main.book.im-table",
    { ...stageProps(connection), "data-printed": Boolean(play.sheet) },
    h(
      "header",
      null,
      h("p.im-round", null, roundName(connection, !play.sheet)),
      h(
        ".im-clue",
        { "aria-live": "polite" },
        clue && seal(connection.view.players[leader]),
        clue ? quotation(clue.text) : h("h1.im-words", null, t("imaginarium.title")),
      ),
    ),
    h(
      ".im-status",
      { role: "status" },
      status(connection),
      actionButton(connection, connection.offer("unscore")),
    ),
    h(".im-middle", { measured: true }, middle(connection)),
    tallies(connection),
    track(connection),
  );
}

/** @param {Connection} connection */
export function tallies(connection) {
  const items = connection.view.play.elephants.map((elephant) => tally(connection, elephant));
  return h("ol.im-tallies", { vars: { count: items.length } }, items);
}

/**
 * @param {Connection} connection
 * @param {boolean} showsReveal Whether the screen shows the scored round until the next begins.
 */
export function roundName({ view: { play } }, showsReveal) {
  if (play.stage === "closing") return t("imaginarium.last_round");
  const round = (showsReveal && play.reveal?.round) || play.round;
  return t(play.rounds ? "imaginarium.round_of" : "imaginarium.round", { ...play, round });
}

/** @param {Connection} connection */
function status(connection) {
  const { play, players } = connection.view;
  if (play.stage === "closing") return finishButton(connection);
  if (play.resting) return h("span", null, t("imaginarium.resting"));
  if (play.sheet) {
    const leads = h(
      "b",
      { "data-leader": play.leader },
      t("imaginarium.sheet.leads", players[play.leader]),
    );
    return [leads, formFlag(play.form)];
  }
  const names = (/** @type {number[]} */ seats) => formatList(seats.map((s) => connection.name(s)));
  const skipped = names([...new Set(play.skipped)]);
  const thinks = play.reveal ? "imaginarium.thinks_next" : "imaginarium.thinks";
  const task = { add: "adding", vote: play.variant === "mammoth" ? "vote_mammoth" : "vote" };
  return [
    play.stage === "add" || play.stage === "vote"
      ? [h("b", null, t(`imaginarium.tasks.${task[play.stage]}`)), waitingFor(connection)]
      : [
          skipped && h("span", null, t("imaginarium.skipped", { names: skipped })),
          h(
            "b",
            { "data-leader": play.leader },
            t(thinks, { ...players[play.leader], round: play.round }),
          ),
        ],
    formFlag(play.form),
    play.thinking
      .filter((seat) => !players[seat].online)
      .slice(0, 1)
      .map((player) => {
        const name = t("imaginarium.go_on_without", players[player]);
        return actionButton(
          connection,
          connection.offer("away", { player }),
          {},
          h("span.name", null, name),
        );
      }),
  ];
}

/**
 * A long list is shown as seals, so that it takes no height from the pictures.
 * @param {Connection} connection
 */
function waitingFor({ view: { play, players } }) {
  const names = formatList(play.thinking.map((seat) => players[seat].name));
  const words = t("imaginarium.waiting_for", { names });
  if (names.length <= LONG_LIST_CHARACTERS) return h("span", null, words);
  const seals = play.thinking.map((seat) => seal(players[seat]));
  const props = { role: "img", "aria-label": words };
  return h("span.im-waiting", props, t("imaginarium.waiting_for", { names: "" }), seals);
}

/** @param {Connection} connection */
function middle(connection) {
  const { play } = connection.view;
  const score = connection.offer("score");
  if (play.sheet && score) return scoresheet(connection, play.sheet, score);
  if (play.sheet && play.stage === "closing") {
    return h("p.scoresheet-closing", null, t("imaginarium.sheet.closing"));
  }
  if (play.reveal && !play.sheet) return revealed(connection, play.reveal);
  if (play.stage === "vote") return numbered(play.shown);
  if (play.stage === "add") return faceDown(connection);
  const fan = Array.from({ length: FAN }, (_, n) => h("span.im-card.back", { vars: { n } }));
  return h(".im-intro", { tabindex: 0 }, h(".im-fan", null, fan), steps(connection));
}

/**
 * A place for each player, which their card covers once they have chosen.
 * @param {Connection} connection
 */
function faceDown(connection) {
  const { play, players } = connection.view;
  const places = play.order.map((seat) =>
    h(
      "li",
      { key: seat, vars: { n: 0 } },
      play.thinking.includes(seat)
        ? h("span.im-card.vacant", { key: "vacant" }, seal(players[seat]))
        : h("span.im-card.back", { key: "back" }),
      nameTag(connection, seat),
    ),
  );
  return gallery("add", places);
}

/**
 * @param {Connection} connection
 * @param {Elephant} elephant
 */
function tally(connection, elephant) {
  const { play, players } = connection.view;
  const { seats, lap } = elephant;
  const name = nameOf(connection, elephant);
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
      class: [
        absent && "absent",
        leads && seats.length === 1 && "leads",
        seats.length > 1 && "shared",
      ],
    },
    seats.map((seat) => seal(players[seat])),
    h("span.name", { class: isLong(name) && seats.length === 1 && "long" }, name),
    h("b.steps", { title: lap > 1 && t("imaginarium.lap", { lap }) }, elephant.steps),
    h(
      "span.news",
      null,
      move && h("b.points", { class: move.moved <= 0 && "none" }, signed(move.moved)),
      reasons && h("span", null, reasons),
      !move && thinks && !play.sheet && h("span.im-dots", { "aria-hidden": "true" }, "•••"),
      decided && (leads && seats.length === 1 ? icon("crown") : figure("tick")),
    ),
  );
}
