// Leads a newcomer through the first story: what is going on, and the one thing to do next.

import { actionButton } from "/web/ui/controls.js";
import { h } from "/web/core/dom.js";
import { t } from "/web/core/words.js";
import { applauseButtons } from "../applause.js";
import { cardFace } from "../card.js";

/** @import {Guide} from "/web/core/types.js" */
/** @import {Line} from "../types.js" */

const HEARD = ["listening", "slow", "hurried", "phone"];

/**
 * @param {Line} line The screen's own.
 * @param {Guide} guide
 * @param {Line} [local] The newcomer's, if they play on the table screen.
 */
export function coach(line, guide, local) {
  const { step, number, steps } = guide;
  const newcomer = line.view.seat === 0 ? line : local;
  const dots = Array.from({ length: steps }, (_, n) => h("i", { class: n < number && "passed" }));
  const progress = { role: "img", "aria-label": t("guide.progress", { number, steps }) };
  const end = line.offer("end_guide");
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
      hint(line, guide, Boolean(newcomer)),
      step === "done" && actionButton(line, end, { class: "primary large" }, t("guide.finish")),
    ),
    step !== "done" && actionButton(line, end, { class: "plain coach-skip" }, t("guide.skip")),
  );
}

/**
 * @param {Line} local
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
 * @param {Line} seat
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
 * @param {Line} line
 * @param {Guide} guide
 * @param {boolean} playsHere
 */
function hint({ view }, { step, move }, playsHere) {
  if (!playsHere) return step !== "done" && h("p.hint", null, t("guide.on_the_phone"));
  const heard = view.live.ready && HEARD.includes(view.live.microphone);
  return move?.text && h("p.hint", null, t(heard ? "guide.aloud" : "guide.typed"));
}
