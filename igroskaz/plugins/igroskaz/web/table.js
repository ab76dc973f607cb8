// The big screen: the tale on the left page, and the moment and the players on the right.

import { h, icon } from "/web/core/dom.js";
import { t } from "/web/core/words.js";
import { actionButton } from "/web/ui/actions.js";
import { colourOf, seal } from "/web/ui/controls.js";
import { shortName } from "/web/ui/names.js";
import { closeSheetNamed, openSheet } from "/web/ui/sheets.js";
import { applaudable, applauseButtons } from "./applause.js";
import { applause, cardFace, emblem, ribbon } from "./card.js";
import { pickable, pickedScene } from "./hand.js";
import { promptsAreOpen } from "./local_prompts.js";
import { paceMeter } from "./pace.js";
import { dictationScene, enterButton, entering } from "./printed/status.js";
import { livePrompts, promptScene } from "./prompts.js";
import { haltingScene, openQuestion, passingScene, says, stage, voteButtons } from "./scenes.js";
import { tale } from "./tale.js";
import { narrationForm } from "./typing.js";
import { captions, resetAnnouncer } from "./voice/announcer.js";
import { heardLine } from "./voice/lines.js";
import { sayable } from "./voice/sayable.js";

/** @import {Scene} from "./scenes.js" */
/** @import {Card, Connection} from "./types.js" */

const FALLING_STARS = 7;
const DESKS_BESIDE_OPEN_HANDS = 4; // More do not fit on the narrow page.
const CROWD = 6; // More names than this are set smaller.

let desksTitle = "";

/**
 * @param {Connection} connection
 * @param {Connection[]} locals
 */
export function table(connection, locals) {
  const { play, players } = connection.view;
  const teller = players[play.speaker ?? play.storyteller];
  const crowd = play.order.length > CROWD;
  const open = play.players.some(({ hand }) => hand);
  const scene =
    haltingScene(connection) ??
    (open ? openPick(locals) : null) ??
    openPrompt(locals, open) ??
    dictationScene(connection) ??
    passingScene(connection) ??
    latestCard(connection);
  const footnote = play.printed ? entering(connection) : t("igroskaz.deck", { count: play.deck });
  const standings = {
    class: crowd && "crowd",
    tabindex: 0,
    "aria-label": t("igroskaz.scores"),
    vars: { columns: crowd ? 3 : play.order.length > 3 ? 2 : 1 },
  };
  return h(
    "main.book.telling-book",
    { class: [open && "open-hands", crowd && "crowded"] },
    h(
      "section.leaf",
      null,
      h(
        "header.running-head",
        null,
        h(
          "h1",
          { key: teller.seat, "data-storyteller": play.storyteller },
          seal(teller),
          h(
            "span.name",
            null,
            t("igroskaz.telling", { name: shortName(connection.view, teller.seat) }),
          ),
        ),
        paceMeter(connection),
      ),
      open && stage(connection, scene),
      captions(connection),
      tale(connection),
      play.hearing && [heardLine(connection), sayable(connection)],
      crowd &&
        (open && locals.length > DESKS_BESIDE_OPEN_HANDS
          ? desksButton(locals, scene.title)
          : localDesks(locals)),
      h(".strip", null, narrationForm(connection)),
    ),
    h(
      "section.leaf",
      null,
      !open && stage(connection, scene),
      h(
        "ol.standings",
        standings,
        play.order.map((seat) => standing(connection, seat, crowd ? [] : locals)),
      ),
      h("p.hint.deck.name", null, footnote),
    ),
  );
}

/**
 * The ending beside the winners, and what it earned.
 * @param {Connection} connection
 */
export function epilogue(connection) {
  resetAnnouncer();
  const { tale: entries, play } = connection.view;
  const ending = entries.filter((entry) => entry.type === "ending").find((it) => it.stands);
  if (!ending) return h("blockquote.epilogue", null, t("igroskaz.unfinished"));
  const total = play.players[ending.seat].applause;
  const values = { name: connection.name(ending.seat), cards: total - play.bonus, total };
  return [
    h("blockquote.epilogue", null, ending.text),
    h("p.ending-bonus", null, t("igroskaz.bonus", { ...values, bonus: play.bonus })),
  ];
}

/**
 * The card that was tapped in an open hand.
 * @param {Connection[]} locals
 */
function openPick(locals) {
  return locals.map((local) => pickedScene(local, livePrompts(local))).find(Boolean);
}

/**
 * A confirmation about a card is never shown openly: anyone could ask aloud who holds what.
 * @param {Connection[]} locals
 * @param {boolean} withCard Hands are open, and a child who cannot read goes by the picture.
 */
function openPrompt(locals, withCard) {
  if (!promptsAreOpen()) return null;
  const all = locals.flatMap((connection) =>
    livePrompts(connection).map((prompt) => ({ connection, prompt })),
  );
  const open = all.filter(({ prompt }) => !(prompt.kind === "confirm" && prompt.card));
  const first = open.find(({ prompt }) => prompt.kind === "interrupt") ?? open[0];
  if (!first) return null;
  const { connection, prompt } = first;
  const card = withCard ? connection.view.play.hand.find(({ id }) => id === prompt.card_id) : null;
  return { ...promptScene(connection, prompt, true), card };
}

/**
 * @param {Connection} connection
 * @returns {Scene}
 */
function latestCard(connection) {
  const { laid, challenge } = connection.view.play;
  const card = laid[laid.length - 1];
  if (!card) {
    const [title, text] = entering(connection)
      ? [t("box.deal"), h("p", null, t("box.how_to_deal"))]
      : [t("igroskaz.scenes.no_card"), says("no_card")];
    return { name: "no_card", title, text };
  }
  const kind = t(`igroskaz.kinds.${card.kind}`);
  return {
    name: "laid",
    title: connection.name(card.seat),
    text: [
      h("p.ovation", null, applause(card.applause)),
      challenge && says("challengeable", { kind }),
    ],
    card,
    clock: challenge?.clock,
    buttons: actionButton(connection, connection.offer("claim_applause")),
  };
}

/**
 * @param {Connection} connection
 * @param {number} seat
 * @param {Connection[]} locals Those whose moves are drawn in the standings.
 */
function standing(connection, seat, locals) {
  const local = locals.find(({ view }) => view.seat === seat);
  const { play, players } = connection.view;
  const { cards, applause: total, away, hand } = play.players[seat];
  const player = players[seat];
  const classes = [seat === play.storyteller && "telling", (away || !player.online) && "absent"];
  const held = { role: "img", "aria-label": t("igroskaz.cards_held", { count: cards }) };
  const stars = Array.from({ length: FALLING_STARS }, (_, n) =>
    h("span", { vars: { n, delay: Math.sin(n * 2) } }, icon("star")),
  );
  return h(
    "li",
    { key: seat, "data-seat": seat, class: classes, vars: colourOf(seat) },
    seal(player),
    h(
      "span.name",
      null,
      play.order.length > CROWD ? shortName(connection.view, seat) : player.name,
    ),
    local && h("span.local-moves", { role: "group", "aria-label": player.name }, localMoves(local)),
    h("span.held", held, emblem("cards"), cards),
    applause(total),
    total > 0 && h("span.shower", { key: total }, stars),
    hand && openHand(hand, local && pickable(local, livePrompts(local), locals)),
  );
}

/**
 * @param {Card[]} cards
 * @param {import("/web/core/dom.js").Child} buttons The same cards, for a player on this screen.
 */
function openHand(cards, buttons) {
  const inRows = (/** @type {number} */ rows) => Math.ceil(cards.length / rows) || 1;
  const vars = { "in-one": inRows(1), "in-two": inRows(2), "in-three": inRows(3) };
  const faces = buttons ?? cards.map((card) => cardFace(card));
  return h(
    "span.open-hand",
    { measured: true },
    h("span", { vars, class: Boolean(buttons) && "pickable" }, faces),
  );
}

/**
 * In a crowd the standings' rows are too low for a finger, so local moves lie under the tale.
 * @param {Connection[]} locals
 */
function localDesks(locals) {
  const anyMoves = locals.some((local) => [localMoves(local)].flat(2).some(Boolean));
  const desks = locals.map((local) => {
    const name = shortName(local.view, local.view.seat ?? 0);
    const props = { key: local.token, role: "group", "aria-label": name };
    const moves = h("span.local-moves", null, localMoves(local));
    return h(
      "div",
      { ...props, vars: colourOf(local.view.seat ?? 0) },
      h("b.name", null, name),
      moves,
    );
  });
  return anyMoves && h(".local-desks", null, desks);
}

/**
 * Opens the local players' moves on a sheet, which closes when none are left.
 * @param {Connection[]} locals
 * @param {string} question What the stage says, since the sheet covers it.
 */
function desksButton(locals, question) {
  desksTitle = question;
  if (!localDesks(locals)) {
    closeSheetNamed("desks");
    return null;
  }
  const onclick = () =>
    openSheet(
      "desks",
      () => desksTitle,
      () => localDesks(locals),
    );
  const words = t(
    locals[0].view.play.contest ? "igroskaz.actions.vote" : "igroskaz.sheets.applause",
  );
  return h("button.button.gold", { "data-open": "desks", onclick }, words);
}

/**
 * What a player with no phone does without looking at their hand.
 * @param {Connection} local
 */
function localMoves(local) {
  const { contest } = local.view.play;
  if (contest) {
    const question = contest.questions[openQuestion(local)];
    const about = contest.questions.length > 1 && question?.card && ribbon(question.card);
    const votes = question ? voteButtons(local, question) : [];
    if (votes.length) return [about, votes];
    return ["ask_vote", "accept"].map((type) => actionButton(local, local.offer(type)));
  }
  const accept = actionButton(local, local.offer("accept_ending"));
  const card = applaudable(local)[0];
  const latest = card && card.id === local.view.play.laid.slice(-1)[0]?.id;
  return accept || enterButton(local, "gold") || (latest && applauseButtons(local, card, true));
}
