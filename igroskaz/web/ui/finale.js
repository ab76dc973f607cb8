// The last page: who won, and everybody's score.

import { actionButton } from "./controls.js";
import { h, icon } from "../core/dom.js";
import { badge, screensOf } from "./games.js";
import { bookButtons } from "../book/storybook.js";
import { t, together } from "../core/words.js";

/** @import {Line} from "../core/connection.js" */

const SPARKS = 18;
const LONG_CHARACTERS = 14; // A longer winner is set smaller.
const CROWD = 6; // More names than this are set smaller.

/** @param {Line} line */
export function finale(line) {
  const { game, players, outcome } = line.view;
  const { scores, winners } = outcome ?? { scores: [], winners: [] };
  const names = winners.map((seat) => line.name(seat)).filter(Boolean);
  const won = (/** @type {number} */ seat) => Number(winners.includes(seat));
  const ranked = players
    .filter(({ seat }) => seat < scores.length)
    .sort((a, b) => won(b.seat) - won(a.seat) || scores[b.seat] - scores[a.seat]);
  const title = names.length ? (names.length > 1 ? "winners" : "winner") : "no_winner";
  const size = names.length > 2 ? "crowd" : together(names).length > LONG_CHARACTERS && "long";
  const verdict = screensOf(game)?.verdict?.(line);
  return h(
    "main.book.finale",
    { tabindex: line.view.role !== "table" && 0 }, // On a phone it scrolls.
    h(
      "section.leaf.laurels",
      null,
      Array.from({ length: SPARKS }, (_, n) => h("span.spark", { vars: { n } }, icon("star"))),
      h("img.feather", { src: "/web/pictures/feather.svg", alt: "" }),
      h("h1.heading", null, verdict?.title ?? t([`${game}.${title}`, `screens.finale.${title}`])),
      h("p.winners", { "data-winners": winners.join(" "), class: size }, together(names)),
      screensOf(game)?.epilogue?.(line),
      bookButtons(line, "gold"),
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
              badge(line.view, player),
              h("span.name", null, player.name),
              won(player.seat) > 0 && icon("crown"),
              h("b", null, scores[player.seat]),
            ),
          ),
      ),
      h(
        ".row",
        null,
        actionButton(line, line.offer("again"), { class: "large" }),
        actionButton(line, line.offer("rematch"), { class: "primary large" }),
      ),
      line.view.role !== "table" && h("p.hint", null, t("screens.finale.wait")),
    ),
  );
}
