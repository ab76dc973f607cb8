// The tale as a page of a book: a paragraph for each teller, with the cards where they were laid.

import { h } from "/web/core/dom.js";
import { lookUp, t } from "/web/core/words.js";
import { actionButton } from "/web/ui/actions.js";
import { colourOf } from "/web/ui/controls.js";
import { applause, emblem, ribbon } from "./card.js";

/** @import {Child} from "/web/core/dom.js" */
/** @import {CardEntry, Entry, Connection, PhraseEntry, VoteEntry} from "./types.js" */

/** @param {Connection} connection */
export function tale(connection) {
  const { tale: entries, play, live, lang } = connection.view;
  /** @type {{key: string, seat?: number, parts: Child[]}[]} */
  const blocks = [];
  /** @type {(seat: number, part: Child) => void} */
  const tell = (seat, part) => {
    // Keyed by the entry before it, a paragraph keeps its element when its preview becomes a phrase.
    if (blocks.at(-1)?.seat !== seat) blocks.push({ key: `after ${last}`, seat, parts: [] });
    blocks.at(-1)?.parts.push(part);
  };
  let last = "";
  for (const entry of inReadingOrder(entries)) {
    if (entry.type === "phrase") tell(entry.seat, phrase(connection, entry));
    else if (entry.type === "card") tell(entry.seat, laid(entry));
    else {
      const note = aside(connection, entry);
      if (note) blocks.push({ key: entry.key, parts: [note] });
    }
    last = entry.key;
  }
  if (live.preview && play.speaker !== null) {
    tell(play.speaker, h("span.preview", { "aria-hidden": "true" }, live.preview));
  }
  const paragraphs = blocks.map(({ key, seat, parts }) =>
    seat === undefined
      ? parts
      : h(
          "p.passage",
          { key, lang, vars: colourOf(seat) },
          h("b.teller", null, connection.name(seat)),
          parts,
        ),
  );
  return h(
    ".tale",
    { role: "log", tabindex: 0, "aria-label": t("igroskaz.tale") },
    h(
      ".tale-text",
      null,
      paragraphs,
      !blocks.length &&
        h(
          ".blank-page",
          null,
          h("p.once", null, t("igroskaz.once")),
          h("p.hint", null, t("igroskaz.begin", { name: connection.name(play.storyteller) })),
        ),
    ),
  );
}

/** @param {Connection} connection */
export function epilogue(connection) {
  const ending = connection.view.tale
    .filter((entry) => entry.type === "ending")
    .find((it) => it.stands);
  return h("blockquote.epilogue", null, ending?.text ?? t("igroskaz.unfinished"));
}

/**
 * A card is often laid before its phrase is written down, and is read after it.
 * @param {Entry[]} entries
 * @returns {Entry[]}
 */
function inReadingOrder(entries) {
  const phrases = entries.filter((entry) => entry.type === "phrase").filter((it) => !it.struck);
  const tellers = new Map(phrases.map(({ key, seat }) => [key, seat]));
  const placed = entries
    .filter((entry) => entry.type === "card")
    .filter((card) => tellers.get(card.phrase ?? "") === card.seat);
  const moved = new Set(placed.map(({ key }) => key));
  return entries
    .filter((entry) => !moved.has(entry.key) && !(entry.type === "phrase" && entry.struck))
    .flatMap((entry) => [entry, ...placed.filter((card) => card.phrase === entry.key)]);
}

/**
 * @param {Connection} connection
 * @param {PhraseEntry} entry
 */
function phrase(connection, { key, id, text, version, rejected }) {
  const strike = connection.view.seat === null ? undefined : connection.offer("strike", { phrase: id });
  return h(
    rejected ? "del.phrase" : "span.phrase",
    { key, class: version && "version" },
    text,
    " ",
    actionButton(connection, strike, { class: "strike" }),
  );
}

/** @param {CardEntry} entry */
function laid({ key, card, removed, applause: count }) {
  return ribbon(card, { key, class: removed && "removed" }, count > 0 && applause(count));
}

/**
 * A note between paragraphs: an ending, a vote's result or a change of turn.
 * @param {Connection} connection
 * @param {Entry} entry
 */
function aside(connection, entry) {
  const { key } = entry;
  if (entry.type === "ending" && !entry.removed) {
    return h("p.ending-line", { key }, emblem("ending"), entry.text);
  }
  if (entry.type === "vote") return h("p.aside", { key }, verdictWords(connection, entry));
  if (entry.type === "turn" && lookUp(`igroskaz.turns.${entry.reason}`)) {
    const names = { name: connection.name(entry.seat), former: connection.name(entry.former) };
    return h("p.aside", { key }, t(`igroskaz.turns.${entry.reason}`, names));
  }
  return null;
}

/**
 * @param {Connection} connection
 * @param {VoteEntry} entry
 */
export function verdictWords(connection, { kind, upheld, by, against }) {
  const names = { by: connection.name(by), against: connection.name(against) };
  return t(`igroskaz.verdicts.${kind}.${upheld ? "upheld" : "failed"}`, names);
}
