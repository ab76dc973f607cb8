// The lobby's choice of pictures, and the sheet on which the host adds their own.

import { request, roomPath } from "/web/core/api.js";
import { h, icon, redraw } from "/web/core/dom.js";
import { errorText, toast } from "/web/core/toasts.js";
import { formatList, t } from "/web/core/words.js";
import { chooser } from "/web/ui/controls.js";
import { closeSheet, openSheet } from "/web/ui/sheets.js";
import { upload } from "/web/ui/upload.js";
import { picture } from "../picture.js";

/** @import {Connection} from "/web/core/connection.js" */
/** @import {Card, PictureSummary} from "../types.js" */

const FILE_MEGABYTES = 64;
// With ".heic" alone a computer's file dialog offers it, and an iPhone converts it to JPEG.
const ACCEPTED = "image/jpeg,image/png,image/webp,.heic,.heif";

/** @type {Card[]} */
let own = [];
/** @type {string[]} Why files were skipped. */
let problems = [];
/** @type {File[]} Those that wait, beginning with the one being sent. */
const queue = [];

/** @type {(key: string, values?: Record<string, unknown>) => string} */
const say = (key, values) => t(`imaginarium.picture_chooser.${key}`, values);

/** @param {Connection} table */
export function pictureChooser(table) {
  const { deck, decks } = summaries(table);
  if (!deck || !decks) return null;
  const [builtin] = decks.builtin;
  const count = deck.own || (decks.uploaded ?? decks.default)?.own;
  /** @type {Record<string, Record<string, string>>} */
  const queries = { builtin: { builtin }, own: { own: "" }, both: { builtin, own: "" } };
  const names = [...(count ? Object.keys(queries) : ["builtin"]), count ? "change" : "add"];
  /** @type {[string, string][]} */
  const choices = names.map((name) => [name, say(name, { count })]);
  const chosen = deck.own ? (deck.builtin ? "both" : "own") : "builtin";
  return chooser("pictures", say("title"), choices, chosen, (choice) => {
    const done = choice in queries ? upload(table, "deck", queries[choice]) : openOwn(table);
    done.catch((problem) => toast(errorText(problem)));
  });
}

/**
 * @param {Connection} table
 * @returns {{deck: PictureSummary | null, decks: {builtin: string[], default: PictureSummary | null, uploaded: PictureSummary | null} | null}}
 */
function summaries(table) {
  return /** @type {any} */ (table.view);
}

/** @param {Connection} table */
async function openOwn(table) {
  own = (await request(`${roomPath(table.code)}/pictures`, { token: table.token })).cards;
  if (!queue.length) problems = [];
  openSheet(
    "pictures",
    () => say("own_title"),
    () => sheet(table),
  );
}

/** @param {Connection} table */
function sheet(table) {
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => {
    const idle = !queue.length;
    queue.push(...(target.files ?? []));
    target.value = "";
    if (idle) sendQueue(table);
  };
  const input = { type: "file", name: "picture-files", multiple: true, accept: ACCEPTED, onchange };
  return [
    h("p", { role: "status" }, status(table)),
    own.length > 0 &&
      h(
        "ul.im-own-pictures",
        null,
        own.map((card) => thumbnail(table, card)),
      ),
    problems.length > 0 && h("p.im-skipped", { role: "alert", tabindex: 0 }, problems.join("\n")),
    h(
      ".row",
      null,
      h(
        "label.button.file-button",
        { class: !own.length && "primary" },
        say("pick"),
        h("input", input),
      ),
      own.length > 0 && h("button.button.primary", { onclick: closeSheet }, say("done")),
    ),
  ];
}

/** @param {Connection} table */
function status(table) {
  if (queue.length) return say("sending", { count: queue.length });
  if (!own.length) return say("how");
  const { decks } = summaries(table);
  const serves = (decks?.uploaded ?? decks?.default)?.serves ?? [];
  const players = formatList(serves.map(String));
  return say(serves.length ? "serves" : "serves_nobody", { count: own.length, players });
}

/**
 * One file at a time, so that the computer never holds many large ones.
 * @param {Connection} table
 */
async function sendQueue(table) {
  problems = [];
  while (queue.length) {
    const [file] = queue;
    try {
      if (file.size <= FILE_MEGABYTES * 2 ** 20) {
        own = (await upload(table, "pictures", { file: file.name }, file)).cards;
      } else {
        problems.push(say("too_large", { file: file.name, most: FILE_MEGABYTES }));
      }
    } catch (problem) {
      const text = errorText(problem);
      problems.push(text.includes(file.name) ? text : `${file.name}: ${text}`);
    }
    queue.shift();
    redraw();
  }
}

/**
 * @param {Connection} table
 * @param {Card} card
 */
function thumbnail(table, card) {
  const onclick = async () => {
    try {
      const path = `${roomPath(table.code)}/pictures/${card.id}`;
      own = (await request(path, { token: table.token, method: "DELETE" })).cards;
    } catch (problem) {
      toast(errorText(problem));
    }
    redraw();
  };
  const props = { "data-remove": card.id, "aria-label": say("remove", card), onclick };
  return h(
    "li",
    { key: card.id },
    h("span.im-card", null, picture(card, "lazy")),
    h("button.button.round", props, icon("close")),
  );
}
