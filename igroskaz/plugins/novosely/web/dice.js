// The dice, and the buttons that roll them.

import { h } from "/web/core/dom.js";
import { formatList, t } from "/web/core/words.js";
import { actionButton } from "/web/ui/actions.js";
import { picture, token } from "./pictures.js";
import { readOut } from "./read_out.js";
import { diceDrawn } from "./reaction_time.js";
import { onShow } from "./results.js";

/** @import {Connection, Play, Round} from "./types.js" */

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
