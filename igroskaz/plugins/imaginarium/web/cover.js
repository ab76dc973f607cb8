// What stands over the game's title in the lobby: a fan of its pictures, and who walks the track.

import { h } from "/web/core/dom.js";
import { figure, picture } from "./picture.js";

const FAN = ["aurora-fox", "teacup-storm", "whale-town", "lighthouse-of-night", "rain-harp"];

export function frontispiece() {
  return h(
    ".frontispiece.dream-cover",
    { "aria-hidden": "true" },
    FAN.map((id, n) => h("span.dream-card", { vars: { n } }, picture({ id, title: "" }))),
    h("span.beast", null, figure("elephant")),
    h("span.beast", null, figure("mammoth")),
  );
}
