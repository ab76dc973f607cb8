// Each player's animal and houses, and the question of whose a house is.

import { h, icon } from "/web/core/dom.js";
import { t } from "/web/core/words.js";
import { actionButton } from "/web/ui/actions.js";
import { colourOf, countdown } from "/web/ui/controls.js";
import { handle } from "./drags.js";
import { describe, house, picture, token } from "./pictures.js";
import { missedCards, onShow } from "./results.js";

/** @import {Connection, Play, Verdict} from "./types.js" */

const NAMING_SECONDS = 5;
const LONG_CHARACTERS = 16; // A longer name is set smaller.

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
  const out = away || (!["ready", "over"].includes(round.phase) && !racing);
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
      h("span.name", { class: name.length > LONG_CHARACTERS && "long" }, name),
      screen.view.players[seat].bot && h("span.nv-note", botMark, icon("bot")),
      delay > 0 && h("span.nv-note", null, picture("hourglass"), delay),
    ),
    street(play, seat, goal),
    seat === round.roller && picture("throw", { class: "nv-roller" }),
    verdict && result(verdict),
  );
}

/**
 * A mistake, or the time of a right cover. It lies over the animal, so that nothing moves.
 * @param {Verdict} verdict
 */
function result({ result, cause, reaction }) {
  const props = { "data-result": result, "data-cause": cause };
  if (result === "mistake") return h("span.nv-result", props, picture("wrong"));
  return h("span.nv-result", props, result !== "late" && picture("right"), seconds(reaction));
}

/** @param {number} value */
function seconds(value) {
  const digits = { minimumFractionDigits: 2, maximumFractionDigits: 2 };
  const written = value.toLocaleString(document.documentElement.lang, digits);
  return t("novosely.seconds", { seconds: written });
}

/**
 * A player's houses, the one that they have just lost, and an empty plot for each still needed.
 * @param {Play} play
 * @param {number} seat
 */
export function street(play, seat, plots = 0) {
  const { houses } = play.players[seat];
  const missed = missedCards(play);
  const lost = onShow(play).verdicts.filter(
    (it) =>
      it.house && (it.result === "stole" ? it.other : it.result === "mistake" && it.seat) === seat,
  );
  const ghosts = lost.slice(0, Math.max(0, plots - houses.length)).map((it) => {
    const taker = it.result === "stole" ? token(play, it.seat) : picture("wrong");
    return h("span.nv-lost", { key: `lost ${it.house}` }, house(it.house ?? ""), taker);
  });
  const empty = { length: plots - houses.length - ghosts.length };
  return h(
    "span.nv-street",
    null,
    houses.map((id) => {
      const props = { key: id, role: "img", "aria-label": describe(id) };
      return h("span.nv-home", { ...props, class: missed.includes(id) && "answer" }, house(id));
    }),
    ghosts,
    Array.from(empty, () => h("span.nv-plot", null, picture("plot"))),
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
      h("span", null, t("novosely.whose")),
      countdown(namer, until, NAMING_SECONDS),
    ),
    h(
      ".nv-owners",
      null,
      namer.offers("name").map((action) => {
        const name = namer.name(action.owner);
        const props = { "data-owner": action.owner, title: t("novosely.actions.name", { name }) };
        // The animal is enough: a long name is beside it among the players.
        const label = name.length > LONG_CHARACTERS ? "span.visually-hidden" : "span.name";
        const content = [token(play, action.owner), h(label, null, name)];
        return actionButton(namer, action, props, content);
      }),
    ),
  );
}
