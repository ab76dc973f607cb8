// Each player's animal and houses, and the question of whose a house is.

import { h, icon } from "/web/core/dom.js";
import { t } from "/web/core/words.js";
import { actionButton } from "/web/ui/actions.js";
import { colourOf, countdown } from "/web/ui/controls.js";
import { onShow } from "./board.js";
import { handle } from "./drags.js";
import { describe, house, picture, token } from "./pictures.js";

/** @import {Connection, Play} from "./types.js" */

const NAMING_SECONDS = 5;

/**
 * @param {Connection} screen
 * @param {Connection[]} seats Those that play on this device.
 */
export function players(screen, seats) {
  const { order } = screen.view.play;
  return h(
    "ol.nv-players",
    null,
    order.map((seat) => plate(screen, seats, seat)),
  );
}

/**
 * @param {Connection} screen
 * @param {Connection[]} seats
 * @param {number} seat
 */
function plate(screen, seats, seat) {
  const { play, role } = screen.view;
  const { animal, houses, delay, away, racing } = play.players[seat];
  const { round, goal } = play;
  const own = seats.find(({ view }) => view.seat === seat);
  const verdict = onShow(play).verdicts.find((each) => each.seat === seat);
  const name = screen.name(seat);
  const values = { name, animal: t(`novosely.animals.${animal}`), count: houses.length, goal };
  const botMark = { role: "img", "aria-label": t("bots.mark") };
  const label = { "aria-label": t("novosely.player", values) };
  const out = away || (round.phase !== "ready" && !racing);
  return h(
    "li.nv-plate",
    {
      key: seat,
      "data-seat": seat,
      class: [own && role === "seat" && "mine", out && "out"],
      vars: colourOf(seat),
    },
    own && role === "table"
      ? h("button.nv-animal", { type: "button", ...label, ...handle(own) }, token(play, seat))
      : h("span.nv-animal", { role: "img", ...label }, token(play, seat)),
    h(
      "span.nv-who",
      null,
      seat === round.roller && picture("throw"),
      h("span.name", null, name),
      screen.view.players[seat].bot && h("span.nv-note", botMark, icon("bot")),
      delay > 0 && h("span.nv-note", null, picture("hourglass"), delay),
      verdict &&
        h(
          "span.nv-note",
          { "data-result": verdict.result },
          verdict.result !== "late" && picture(verdict.result === "mistake" ? "wrong" : "right"),
          verdict.result !== "mistake" && seconds(verdict.reaction),
        ),
    ),
    street(play, seat, goal),
  );
}

/** @param {number} value */
function seconds(value) {
  const digits = { minimumFractionDigits: 2, maximumFractionDigits: 2 };
  const written = value.toLocaleString(document.documentElement.lang, digits);
  return t("novosely.seconds", { seconds: written });
}

/**
 * A player's houses, and an empty plot for each that they still need.
 * @param {Play} play
 * @param {number} seat
 */
export function street(play, seat, plots = 0) {
  const { houses } = play.players[seat];
  return h(
    "span.nv-street",
    null,
    houses.map((id) =>
      h("span.nv-home", { key: id, role: "img", "aria-label": describe(id) }, house(id)),
    ),
    Array.from({ length: plots - houses.length }, () => h("span.nv-plot", null, picture("plot"))),
  );
}

/**
 * Lies over the cards on the device of whoever covered "?" first.
 * @param {Connection[]} seats
 */
export function naming(seats) {
  const namer = seats.find((seat) => seat.offer("name"));
  const until = namer?.view.play.round.naming?.until;
  if (!namer || !until) return null;
  const { play, seat } = namer.view;
  const title = t("novosely.says.naming", { name: namer.name(seat) });
  const drawn = (/** @type {HTMLElement} */ panel, /** @type {boolean} */ isNew) => {
    if (isNew) panel.focus({ preventScroll: true });
  };
  return h(
    "section.nv-naming",
    { "aria-label": title, tabindex: -1, drawn, vars: colourOf(seat ?? 0) },
    h(
      "header",
      null,
      token(play, seat ?? 0),
      h("span.name", null, title),
      countdown(namer, until, NAMING_SECONDS),
    ),
    h(
      ".nv-owners",
      null,
      namer.offers("name").map((action) => {
        const name = namer.name(action.owner);
        const props = { "data-owner": action.owner, title: t("novosely.actions.name", { name }) };
        const content = [token(play, action.owner), h("span.name", null, name)];
        return actionButton(namer, action, props, content);
      }),
    ),
  );
}
