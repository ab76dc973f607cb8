import { h } from "/web/core/dom.js";
import { t } from "/web/core/words.js";

export const drawn = ["count"];

export function table({ view }) {
  return h("main.book", null, h("p.counted", null, String(view.play.total)));
}

export function phone(seat) {
  const moves = seat.view.actions.filter((action) => action.type === "count");
  const button = (move) =>
    h("button", { onclick: () => seat.act(move) }, t("counting.actions.count", { by: move.by }));
  return h("div", null, moves.map(button));
}

export function cues() {
  return [];
}
