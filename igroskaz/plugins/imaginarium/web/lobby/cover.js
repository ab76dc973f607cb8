// The picture over the game's title in the lobby: a fan of cards, an elephant and the mammoth.

import { h } from "/web/core/dom.js";
import { figure, picture } from "../picture.js";

const FAN = ["aurora-fox", "teacup-storm", "whale-town", "lighthouse-of-night", "rain-harp"];

export function cover() {
  return h(
    ".frontispiece.im-cover",
    { "aria-hidden": "true", measured: true },
    FAN.map((id, n) => h("span.im-card", { vars: { n } }, picture({ id, title: "" }))),
    h("span.animal", null, figure("elephant")),
    h("span.animal", null, figure("mammoth")),
  );
}
