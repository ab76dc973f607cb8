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
    table.view.guests.map(({ guest }) => requestNotice(table, guest)),
  );
}

/**
 * Somebody with a player's name may be that player or a namesake, and then both answers are offered.
 * @param {Connection} table
 * @param {number} guest
 */
function requestNotice(table, guest) {
  const answers = ["give_seat", "admit"].flatMap((type) => table.offers(type, { guest }));
  if (!answers.length) return null;
  const question = label(table, answers[answers.length - 1], "asks");
  const both = answers.length > 1;
  return h(
    "p.notice",
    { key: guest },
    h("span", null, question, " ", t("screens.claim.compare", { number: guest })),
    answers.map((answer) =>
      actionButton(
        table,
        answer,
        { class: "gold" },
        both ? t(`screens.claim.${answer.type}`) : label(table, answer),
      ),
    ),
    actionButton(table, table.offer("dismiss", { guest })),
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
