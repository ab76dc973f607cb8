// The last page: the winning elephants, and the race against the mammoth.

import { h } from "/web/core/dom.js";
import { t } from "/web/core/words.js";
import { animal, nameOf } from "./track.js";

/** @import {Connection} from "./types.js" */

/** @param {Connection} connection */
export function epilogue(connection) {
  const { play, outcome } = connection.view;
  const most = Math.max(...play.elephants.map(({ steps }) => steps));
  const parade = play.elephants.filter(({ seats, steps }) =>
    play.variant === "mammoth" ? steps === most : outcome?.winners.includes(seats[0]),
  );
  const animals = parade.map((elephant) => animal(connection, elephant));
  return animals.length > 0 && h(".im-parade", { vars: { count: animals.length } }, animals);
}

/**
 * Two players score as one, so their last page ranks elephants and not seats.
 * @param {Connection} connection
 */
export function verdict(connection) {
  const { variant, elephants } = connection.view.play;
  const ranked = [...elephants].sort((a, b) => b.steps - a.steps);
  const won = (/** @type {number[]} */ seats, /** @type {number} */ steps) =>
    variant === "mammoth"
      ? steps > ranked[1].steps
      : connection.view.outcome?.winners.includes(seats[0]);
  const rows = ranked.map((elephant) =>
    h(
      "li",
      { key: elephant.elephant, class: won(elephant.seats, elephant.steps) && "won" },
      animal(connection, elephant),
      h("span.name", null, nameOf(connection, elephant)),
      h("b", null, elephant.steps),
    ),
  );
  if (variant !== "mammoth") return { rows };
  const lead = elephants[0].steps - elephants[1].steps;
  return { rows, title: t(`imaginarium.${lead > 0 ? "team_won" : lead ? "mammoth_won" : "draw"}`) };
}
