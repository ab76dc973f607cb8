// What covers the game while it rests, or while this player is away.

import { actionButton } from "./controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/words.js";

/** @param {import("../core/connection.js").Line} line */
export function interlude(line) {
  const { paused, players, seat } = line.view;
  const away = players[seat ?? -1]?.away;
  if (!paused && !away) return null;
  const way = away ? line.offer("back") : line.offer("resume");
  return h(
    "section.break",
    { role: "status" },
    h("img.feather", { src: "/web/pictures/feather.svg", alt: "" }),
    h("h2", null, t(away ? "screens.away" : "screens.break")),
    players[seat ?? -1]?.bot && h("p", null, t("bots.standing_in")),
    actionButton(line, way, { class: "gold large" }),
  );
}
