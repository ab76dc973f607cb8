// The last page: who won, and everybody's score.

import { bookButtons } from "../book/storybook.js";
import { h, icon } from "../core/dom.js";
import { formatList, t } from "../core/words.js";
import { actionButton } from "../ui/actions.js";
import { badge, screensOf } from "../ui/games.js";
import { shortName } from "../ui/names.js";

/** @import {Connection} from "../core/connection.js" */

const SPARKS = 18;
const LONG_CHARACTERS = 14; // A longer winner is set smaller.
const CROWD = 6; // More names than this are set smaller.

/** @param {Connection} connection */
export function finale(connection) {
  const { game, players, outcome } = connection.view;
  const { scores, winners } = outcome ?? { scores: [], winners: [] };
  const seats = winners.filter((seat) => players[seat]);
  const names = seats.map((seat) =>
    seats.length > 2 ? shortName(connection.view, seat) : players[seat].name,
  );
  const won = (/** @type {number} */ seat) => Number(winners.includes(seat));
  const ranked = players
    .filter(({ seat }) => seat < scores.length)
    .sort((a, b) => won(b.seat) - won(a.seat) || scores[b.seat] - scores[a.seat]);
  const title = names.length ? (names.length > 1 ? "winners" : "winner") : "no_winner";
  const size = names.length > 2 ? "crowd" : formatList(names).length > LONG_CHARACTERS && "long";
  const verdict = screensOf(game)?.verdict?.(connection);
  return h(
    "main.book.finale",
    { tabindex: connection.view.role !== "table" && 0 }, // On a phone it scrolls.
    h(
      "section.leaf.winner-page",
      null,
      Array.from({ length: SPARKS }, (_, n) => spark(n)),
      h("img.feather", { src: "/web/pictures/feather.svg", alt: "" }),
      h("h1.heading", null, verdict?.title ?? t([`${game}.${title}`, `screens.finale.${title}`])),
      h("p.winners", { "data-winners": winners.join(" "), class: size }, formatList(names)),
      screensOf(game)?.epilogue?.(connection),
      bookButtons(connection, "gold"),
    ),
    h(
      "section.leaf",
      null,
      h("h2.heading", null, t([`${game}.scores`, "screens.finale.scores"])),
      h(
        "ol.scores",
        { class: ranked.length > CROWD && "crowd" },
        verdict?.rows ??
          ranked.map((player) =>
            h(
              "li",
              { key: player.seat, class: won(player.seat) > 0 && "won" },
              badge(connection.view, player),
              h(
                "span.name",
                null,
                ranked.length > CROWD ? shortName(connection.view, player.seat) : player.name,
              ),
              won(player.seat) > 0 && icon("crown"),
              h("b", null, scores[player.seat]),
            ),
          ),
      ),
      h(
        ".row",
        null,
        actionButton(connection, connection.offer("again"), { class: "large" }),
        actionButton(connection, connection.offer("rematch"), { class: "primary large" }),
      ),
      connection.view.role !== "table" && h("p.hint", null, t("screens.finale.wait")),
    ),
  );
}

/** @param {number} n */
function spark(n) {
  const vars = { n, size: Math.sin(n * 5), delay: Math.sin(n * 2.4) };
  return h("span.spark", { vars }, icon("star"));
}
