// How many phrases have gone by without a card, and how long the silence has been.

import { h } from "/web/core/dom.js";
import { t } from "/web/core/words.js";
import { countdown } from "/web/ui/controls.js";

/** @import {Connection} from "./types.js" */

const CLOCK_SHOWN_SECONDS = 5; // Shown earlier, it would appear at every breath.

/** @param {Connection} connection */
export function paceMeter(connection) {
  const { mode, cardless, limit, pause } = connection.view.play.pace;
  if (mode === "off") return null;
  const meter = {
    role: "meter",
    "aria-label": t("igroskaz.pace.cardless"),
    "aria-valuenow": Math.min(cardless, limit),
    "aria-valuemax": limit,
  };
  const left = pause ? connection.secondsTo(pause.until) : 0;
  const pausing = pause && left > 0 && left <= Math.min(CLOCK_SHOWN_SECONDS, pause.seconds - 2);
  return h(
    ".pace",
    { "data-cardless": cardless, class: cardless >= limit - 1 && "urgent" },
    pausing &&
      h(
        "span.pause",
        null,
        t("igroskaz.pace.pause"),
        countdown(connection, pause.until, CLOCK_SHOWN_SECONDS),
      ),
    h("span.pace-name", null, t("igroskaz.pace.cardless")),
    h(
      "span.beads",
      meter,
      Array.from({ length: limit }, (_, n) => h("span.bead", { class: n < cardless && "spent" })),
    ),
  );
}
