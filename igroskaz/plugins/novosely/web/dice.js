// The dice, what the table says of them, and the buttons that roll them.

import { h } from "/web/core/dom.js";
import { formatList, t } from "/web/core/words.js";
import { actionButton } from "/web/ui/actions.js";
import { onShow } from "./board.js";
import { picture, token } from "./pictures.js";
import { readOut } from "./read_out.js";
import { diceDrawn } from "./reaction_time.js";

/** @import {Connection, Play, Round, Verdict} from "./types.js" */

/**
 * @param {Connection} screen
 * @param {Connection[]} seats Those that play on this device.
 */
export function dice(screen, seats) {
  const { play } = screen.view;
  const round = onShow(play);
  const names = Object.keys(play.grid[0].features);
  const thrown = names.filter((name) => name in round.faces);
  const faces = thrown.flatMap((name) => round.faces[name] ?? []);
  const words = faces.map((face) => t(`novosely.faces.${face}`)).join(", ");
  const drawn = () => diceDrawn(screen, seats) && readOut(screen, words);
  return h(
    ".nv-dice",
    { "data-phase": play.round.phase, "data-faces": faces.join("-"), drawn },
    (thrown.length ? thrown : names).map((name, n) => die(play, round, name, n)),
    h("span.visually-hidden", { "aria-live": "assertive" }, play.round.phase !== "ready" && words),
  );
}

/**
 * @param {Play} play
 * @param {Round} round
 * @param {string} name
 * @param {number} n
 */
function die(play, round, name, n) {
  const face = round.faces[name];
  const sides = [face ? `face-${face}` : `die-${name}`];
  if (round.phase === "tumbling") {
    const all = new Set(play.grid.flatMap(({ features }) => features[name] ?? []));
    sides.push(...[...all, ...all].slice(1).map((each) => `face-${each}`));
  }
  return h(
    ".nv-die",
    { key: name, vars: { n } },
    h(
      ".nv-cube",
      null,
      sides.map((side) => h("span", null, picture(side))),
    ),
  );
}

/**
 * Whose animal to show, and what to say beside it.
 * @param {Connection} screen
 * @returns {[number[], string]}
 */
function headline(screen) {
  const { play } = screen.view;
  const { phase, roller, naming } = play.round;
  const { verdicts } = onShow(play);
  if (naming) return [[naming.seat], t("novosely.says.naming", { name: screen.name(naming.seat) })];
  const won = verdicts.filter(({ result }) => result !== "mistake" && result !== "late");
  if (phase === "ready" && won.length > 1) {
    const seats = won.map(({ seat }) => seat);
    const names = formatList(seats.map((seat) => screen.name(seat)));
    return [seats, t("novosely.says.shared", { names })];
  }
  const latest = (phase === "ready" && won[0]) || verdicts.at(-1);
  if (latest) return [[latest.seat], told(screen, latest)];
  const says = t(`novosely.says.${phase}`, { name: screen.name(roller) });
  return [phase === "ready" ? [roller] : [], says];
}

/**
 * @param {Connection} screen
 * @param {Verdict} verdict
 */
function told(screen, { seat, result, house, other }) {
  const key = result === "mistake" && house ? "gave_back" : result;
  return t(`novosely.says.${key}`, { name: screen.name(seat), other: screen.name(other) });
}

/** @param {Connection} screen */
export function news(screen) {
  const [seats, says] = headline(screen);
  return h(
    "p.nv-news",
    { role: "status" },
    h(
      "span.nv-faces",
      null,
      seats.map((seat) => token(screen.view.play, seat)),
    ),
    h("span.nv-says", null, says),
  );
}

/**
 * @param {Connection} screen
 * @param {Connection[]} seats
 */
export function turn(screen, seats) {
  const { play } = screen.view;
  const { phase, roller } = play.round;
  const mover = [screen, ...seats].find((connection) => connection.offer("move_on"));
  const rolls = screen.offers("roll").map((action) => {
    /** @type {string[]} */
    const names = action.dice;
    const chosen = formatList(names.map((name) => t(`novosely.dice.${name}`)));
    const label = `${t("novosely.actions.roll")} ${chosen}`;
    const props = { "data-dice": names.join(" "), "aria-label": label };
    if (play.dice < 3) {
      const pictures = names.map((name) => picture(`die-${name}`));
      return actionButton(screen, action, { ...props, class: "gold nv-choice" }, pictures);
    }
    const content = [token(play, roller), picture("throw"), t("novosely.actions.roll")];
    return actionButton(screen, action, { ...props, class: "primary large" }, content);
  });
  return h(
    ".nv-turn",
    null,
    rolls,
    phase === "ready" &&
      !rolls.length &&
      h(
        "p.nv-next",
        null,
        token(play, roller),
        h("span.name", null, t("novosely.says.ready", { name: screen.name(roller) })),
      ),
    mover &&
      actionButton(
        mover,
        mover.offer("move_on"),
        {},
        t("novosely.actions.move_on"),
        picture("onward"),
      ),
  );
}
