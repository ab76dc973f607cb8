// What is going on besides the telling: a contest, an open window, a flag. The table and the phones
// show the same scene, each with the buttons that it is offered.

import { h } from "/web/core/dom.js";
import { t } from "/web/core/words.js";
import { actionButton } from "/web/ui/actions.js";
import { countdown, seal } from "/web/ui/controls.js";
import { applauseButtons } from "./applause.js";
import { cardFace, ribbon } from "./card.js";
import { sendUnsent } from "./typing.js";

/** @import {Child, Props} from "/web/core/dom.js" */
/** @import {Card, Clock, Contest, Connection, Question} from "./types.js" */

/**
 * @typedef {object} Scene
 * @property {string} name
 * @property {string} title
 * @property {Child} [text]
 * @property {Card | null} [card]
 * @property {Clock | null} [clock]
 * @property {Child} [corner] In place of the clock.
 * @property {Child} [buttons]
 * @property {Props} [props]
 */

const LONG_CHARACTERS = 36; // A longer title is set smaller.

/**
 * @param {Connection} connection
 * @param {Scene} scene
 */
export function stage(connection, { name, title, text, card, clock, corner, buttons, props }) {
  const long = title.length > LONG_CHARACTERS;
  const timed = clock && connection.view.options.clocks;
  return h(
    ".stage",
    { "aria-live": "polite" },
    h(
      "section.scene",
      { key: `${name} ${card?.id}`, "data-scene": name, ...props },
      h(
        ".scene-top",
        { class: [!card && "cardless", (timed || corner) && "cornered"] },
        card && cardFace(card),
        h(
          ".scene-words",
          { drawn: reachIfScrolling },
          h("h2", { class: long && "long" }, title),
          text,
        ),
        timed ? countdown(connection, clock.until, clock.seconds) : corner,
      ),
      h(".scene-buttons", null, buttons),
    ),
  );
}

/**
 * Make overflowing words focusable, so that a keyboard can scroll them.
 * @param {HTMLElement} words
 */
function reachIfScrolling(words) {
  if (words.scrollHeight > words.clientHeight) words.tabIndex = 0;
}

/**
 * A scene that stops the story, and so comes before any prompt.
 * @param {Connection} connection
 * @returns {Scene | null}
 */
export function haltingScene(connection) {
  const { contest, finale, bonus } = connection.view.play;
  if (contest) return contestScene(connection, contest);
  if (!finale?.ending) return null;
  return {
    name: "ending",
    title: t("igroskaz.scenes.ending", { name: connection.name(finale.seat) }),
    text: [h("p.quote", null, finale.ending.text), says("bonus", { count: bonus })],
    clock: finale.clock,
    buttons: [
      actionButton(
        connection,
        connection.offers("object").find(({ cards }) => !cards.length),
      ),
      actionButton(connection, connection.offer("accept_ending"), { class: "primary" }),
    ],
  };
}

/**
 * A scene during which the story goes on.
 * @param {Connection} connection
 * @returns {Scene | null}
 */
export function passingScene(connection) {
  const { hold, dispute, flags, ovation, finale, storyteller, players } = connection.view.play;
  const name = connection.name(storyteller);
  if (hold) return { ...holdScene(connection), clock: hold };
  if (players[storyteller].away) {
    const buttons = actionButton(connection, connection.offer("skip"), { class: "primary" });
    return { name: "away", title: t("igroskaz.scenes.away", { name }), buttons };
  }
  if (ovation && connection.view.seat !== ovation.seat) {
    const title = t("igroskaz.scenes.ovation", { name: connection.name(ovation.seat) });
    const buttons = applauseButtons(connection, ovation.card);
    const props = { "data-prompt": connection.view.seat === null ? null : "applause" };
    return { name: "ovation", title, text: says("ovation"), ...ovation, buttons, props };
  }
  if (dispute) {
    const title = t("igroskaz.scenes.interrupted", { name: connection.name(dispute.seat) });
    const text = dispute.seat === connection.view.seat ? says("go_on") : says("interrupted");
    const buttons = actionButton(connection, connection.offer("dispute"));
    return { name: "interrupted", title, text, ...dispute, buttons };
  }
  if (finale) {
    const title = t("igroskaz.scenes.ending_waits", { name: connection.name(finale.seat) });
    return { name: "ending_waits", title, text: says("ending_waits") };
  }
  if (!flags.length) return null;
  const { flag, card } = flags[0];
  const call = connection.offers("call", { flag }).find((offer) => !card || offer.card === card);
  return {
    name: "flag",
    title: t(`igroskaz.flags.${flag}`),
    text: says(connection.view.seat === storyteller ? "my_flag" : "flag"),
    buttons: actionButton(connection, call),
    props: { "data-flag": flag },
  };
}

/**
 * A spoken request waits for its player.
 * @param {Connection} connection
 * @returns {Scene}
 */
function holdScene(connection) {
  const { kind, seat } = connection.view.play.request ?? { kind: "interrupt", seat: null };
  const whose = seat === null ? "unknown" : seat === connection.view.seat ? "own" : "known";
  const words = (/** @type {string} */ part) =>
    t(`igroskaz.holds.${kind}.${whose}.${part}`, { name: connection.name(seat) });
  return {
    name: `hold ${kind}`,
    title: words("title"),
    text: h("p", null, words("text")),
    props: { "data-scene": "hold", "data-hold-for": kind },
  };
}

/**
 * What a contest is about, as the last part of the keys of its words.
 * @param {Contest} contest
 */
export function subjectOf({ kind, ending, questions }) {
  if (kind !== "objection") return kind;
  return `objection_${ending ? "ending" : questions[0].card ? "card" : "twist"}`;
}

/** @param {string} key */
export function says(key, values = {}) {
  return h("p", null, t(`igroskaz.says.${key}`, values));
}

/**
 * @param {Connection} connection
 * @param {Contest} contest
 * @returns {Scene}
 */
function contestScene(connection, contest) {
  const { kind, stage: step, questions, voters, clock } = contest;
  const names = { by: connection.name(contest.by), against: connection.name(contest.against) };
  const index = Math.max(0, openQuestion(connection));
  const question = questions[index];
  const about = subjectOf(contest);
  const ending = contest.ending && connection.view.play.finale?.ending;
  const foul = contest.flag && t(`igroskaz.flags.${contest.flag}`);
  const votes = question && step === "vote" && voteButtons(connection, question);
  const ballots = voters.map((seat) => {
    const voted = questions.every((each) => each.voted.includes(seat));
    return h(
      "span.ballot",
      { key: seat, class: voted && "cast" },
      seal(connection.view.players[seat]),
    );
  });
  const onTable = connection.view.seat === null;
  const several = onTable && questions.length > 1;
  return {
    name: `${kind} ${step} ${index}`,
    title: t(`igroskaz.contests.${step === "version" ? "version" : about}`, { ...names, foul }),
    text: [
      ending
        ? h("p.quote", null, ending.text)
        : says(step === "vote" ? `vote_${about}` : step, { ...names, foul }),
      several &&
        h(
          "p",
          null,
          questions.map(({ card }) => card && ribbon(card)),
        ),
    ],
    card: several ? null : (contest.card ?? question?.card),
    clock,
    buttons: [
      votes,
      onTable && step === "vote" && h(".ballots", null, ballots),
      ["concede", "ask_vote", "accept", "finish_version"].map((type) =>
        actionButton(connection, connection.offer(type), {
          class: type === "finish_version" && "primary",
          before: () => sendUnsent(connection),
        }),
      ),
    ],
    props: { "data-scene": "contest", "data-contest": kind, "data-stage": step },
  };
}

/**
 * Which of several cards this seat is asked about now; -1 when it has answered for them all.
 * @param {Connection} connection
 */
export function openQuestion(connection) {
  return connection.view.play.contest?.questions.findIndex(({ mine }) => mine === null) ?? -1;
}

/**
 * @param {Connection} connection
 * @param {Question} question
 */
export function voteButtons(connection, { card, mine }) {
  const votes = connection.offers("vote", { card: card?.id ?? null });
  const kind = connection.view.play.contest?.kind;
  const buttons = votes.map((vote) => {
    const { choice } = vote;
    const words =
      typeof choice === "number" ? connection.name(choice) : t(`igroskaz.votes.${kind}.${choice}`);
    return actionButton(connection, vote, { class: `vote ${choice}` }, h("span.name", null, words));
  });
  return buttons.length || mine === null ? buttons : [h("p.hint", null, t("igroskaz.votes.cast"))];
}
