// Leads a newcomer through the first story: what is going on, and the one thing to do next.

import { h, icon } from "/web/core/dom.js";
import { t } from "/web/core/words.js";
import { actionButton } from "/web/ui/actions.js";
import { applauseButtons } from "../applause.js";
import { cardFace } from "../card.js";

/** @import {Connection} from "../types.js" */

/**
 * @typedef {import("/web/core/types.js").Guide & {aloud?: string, card?: string, ending?: string}} Guide
 * `aloud` is the move in words. `card` and `ending` fill in the step's text.
 */

const HEARD = ["listening", "slow", "hurried", "phone"];

/**
 * @param {Connection} connection The screen's own.
 * @param {Guide} guide
 * @param {Connection} [local] The newcomer's, if they play on the table screen.
 */
export function coach(connection, guide, local) {
  const { step, number, steps, card = "", ending = "" } = guide;
  const newcomer = connection.view.seat === 0 ? connection : local;
  const dots = Array.from({ length: steps }, (_, n) => h("i", { class: n < number && "passed" }));
  const progress = { role: "img", "aria-label": t("guide.progress", { number, steps }) };
  const { live } = connection.view;
  const byVoice =
    live.ready && [live.microphone, live.own_microphone].some((each) => HEARD.includes(each));
  const end = connection.offer("end_guide");
  return h(
    "section.coach",
    { "data-step": step, "aria-label": t("guide.title") },
    local && hand(local, guide),
    h(
      ".coach-words",
      { role: "status" },
      h("h2", null, t(`guide.steps.${step}.title`), h("span.coach-dots", progress, dots)),
      h("p", null, t(`guide.steps.${step}.text`, { card, ending })),
    ),
    h(
      ".coach-moves",
      { key: step },
      byVoice && wordsToSay(guide),
      newcomer && move(newcomer, guide, Boolean(local), byVoice),
      !newcomer && step !== "done" && h("p.hint", null, t("guide.on_the_phone")),
      newcomer && !byVoice && guide.move?.text && h("p.hint", null, t("guide.typed")),
      step === "done" &&
        actionButton(connection, end, { class: "primary large" }, t("guide.finish")),
    ),
    step !== "done" &&
      actionButton(connection, end, { class: "plain coach-skip" }, t("guide.skip")),
  );
}

/**
 * @param {Connection} local
 * @param {Guide} guide
 */
function hand(local, { move }) {
  const faces = local.view.play.hand.map((card) => {
    const action = move?.card === card.id && local.offer(move.type, { card: card.id });
    return cardFace(card, action ? { class: "asked", onclick: () => local.act(action) } : {});
  });
  return h(".coach-hand", { role: "group", "aria-label": t("igroskaz.your_hand") }, faces);
}

/** @param {Guide} guide */
function wordsToSay({ move, aloud }) {
  const label = move?.text ? t("guide.say_own") : t("guide.say_aloud");
  return aloud && h("p.coach-aloud", null, icon("microphone"), label, h("q", null, aloud));
}

/**
 * The button for the step's move, unless the screen already shows one.
 * @param {Connection} seat
 * @param {Guide} guide
 * @param {boolean} onTheTable A phone has its own buttons for applause and for the ending.
 * @param {boolean} byVoice Then the button is only the second choice.
 */
function move(seat, { move }, onTheTable, byVoice) {
  if (!move) return null;
  const { type, card, text } = move;
  if (type === "applaud") {
    const laid = seat.view.play.laid.find(({ id }) => id === card);
    return onTheTable && laid && h(".row", null, applauseButtons(seat, laid).slice(1));
  }
  const action = seat.offer(type, card ? { card } : {});
  if (text) {
    const words = byVoice ? t("guide.say_for_me") : t("guide.say", { text });
    return actionButton(seat, action, { class: !byVoice && "primary", blanks: { text } }, words);
  }
  const prompted = seat.view.prompts?.some((prompt) => prompt.action === action?.id);
  if (prompted || (!card && !onTheTable)) return null;
  return actionButton(seat, action, { class: !byVoice && "primary large" });
}
