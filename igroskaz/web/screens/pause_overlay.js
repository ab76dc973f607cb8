// Covers the game during a break, or while this player is away.

import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { actionButton } from "../ui/actions.js";

/** @param {import("../core/connection.js").Connection} connection */
export function pauseOverlay(connection) {
  const { paused, players, seat } = connection.view;
  const away = players[seat ?? -1]?.away;
  if (!paused && !away) return null;
  const way = away ? connection.offer("back") : connection.offer("resume");
  return h(
    "section.break",
    { role: "status" },
    h("img.feather", { src: "/web/pictures/feather.svg", alt: "" }),
    h("h2", null, t(away ? "screens.away" : "screens.break")),
    players[seat ?? -1]?.bot && h("p", null, t("bots.standing_in")),
    !away && connection.view.spoken_break && h("p", null, t("screens.break_spoken")),
    actionButton(connection, way, { class: "gold large" }),
  );
}
