// The lines above the table's book: trouble, the models' download, and requests for a seat.

import { hearingNotice } from "../audio/microphone.js";
import { h } from "../core/dom.js";
import { t } from "../core/words.js";
import { actionButton, label } from "../ui/actions.js";

/** @import {Recorder} from "../audio/recorder.js" */
/** @import {Connection} from "../core/connection.js" */

const MEGABYTE = 1e6;

/**
 * @param {Connection} table
 * @param {Recorder} recorder
 */
export function notices(table, recorder) {
  const offline = !table.online && h("p.notice.trouble", null, t("screens.offline"));
  return h(
    ".notices",
    { role: "status" },
    offline || downloadNotice(table) || hearingNotice(table, recorder),
    [...table.offers("give_seat"), ...table.offers("admit")].map((request) =>
      h(
        "p.notice",
        { key: request.guest },
        h(
          "span",
          null,
          label(table, request, "asks"),
          " ",
          t("screens.claim.compare", { number: request.guest }),
        ),
        actionButton(table, request, { class: "gold" }),
        actionButton(table, table.offer("dismiss", { guest: request.guest })),
      ),
    ),
  );
}

/** @param {Connection} table */
function downloadNotice({ view: { live } }) {
  if (!live.download || live.problem) return null;
  const [done, total] = [live.download.done, live.download.total].map((bytes) =>
    Math.round(bytes / MEGABYTE),
  );
  return h(
    "p.notice",
    { key: "download", "data-download": true },
    t("screens.download.about"),
    h("progress", { value: done, max: total, "aria-label": t("screens.download.title") }),
    h("span.amount", { "aria-hidden": "true" }, t("screens.download.amount", { done, total })),
  );
}
