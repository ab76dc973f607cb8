// Leads a newcomer through the first story: what is going on, and the one thing to do next.

import { h } from "/web/core/dom.js";
import { t } from "/web/core/words.js";
import { actionButton } from "/web/ui/actions.js";
import { applauseButtons } from "../applause.js";
import { cardFace } from "../card.js";

/** @import {Guide} from "/web/core/types.js" */
/** @import {Connection} from "../types.js" */

const HEARD = ["listening", "slow", "hurried", "phone"];

/**
 * @param {Connection} connection The screen's own.
 * @param {Guide} guide
 * @param {Connection} [local] The newcomer's, if they play on the table screen.
 */
export function coach(connection, guide, local) {
  const { step, number, steps } = guide;
  const newcomer = connection.view.seat === 0 ? connection : local;
  const dots = Array.from({ length: steps }, (_, n) => h("i", { class: n < number && "passed" }));
  const progress = { role: "img", "aria-label": t("guide.progress", { number, steps }) };
  const end = connection.offer("end_guide");
  return h(
    "section.coach",
    { "data-step": step, "aria-label": t("guide.title") },
    local && hand(local, guide),
    h(
      ".coach-words",
      { role: "status" },
      h("h2", null, t(`guide.steps.${step}.title`), h("span.coach-dots", progress, dots)),
      h("p", null, t(`guide.steps.${step}.text`)),
    ),
    h(
      ".coach-moves",
      { key: step },
      newcomer && move(newcomer, guide, Boolean(local)),
      hint(connection, guide, Boolean(newcomer)),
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

/**
 * @param {Connection} seat
 * @param {Guide} guide
 * @param {boolean} onTheTable A phone has its own buttons for applause.
 */
function move(seat, { move }, onTheTable) {
  if (!move) return null;
  const { type, card, text } = move;
  if (type === "applaud") {
    const laid = seat.view.play.laid.find(({ id }) => id === card);
    return onTheTable && laid && h(".row", null, applauseButtons(seat, laid).slice(1));
  }
  if (text) {
    const props = { class: "primary", blanks: { text } };
    return actionButton(seat, seat.offer(type), props, t("guide.say", { text }));
  }
  return actionButton(seat, seat.offer(type, { card }), { class: "primary large" });
}

/**
 * @param {Connection} connection
 * @param {Guide} guide
 * @param {boolean} playsHere
 */
function hint({ view }, { step, move }, playsHere) {
  if (!playsHere) return step !== "done" && h("p.hint", null, t("guide.on_the_phone"));
  const heard = view.live.ready && HEARD.includes(view.live.microphone);
  return move?.text && h("p.hint", null, t(heard ? "guide.aloud" : "guide.typed"));
}
