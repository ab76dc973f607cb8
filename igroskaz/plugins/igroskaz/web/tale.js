// The tale as a page of a book: a paragraph for each teller, with the cards where they were laid.

import { h } from "/web/core/dom.js";
import { lookUp, t } from "/web/core/words.js";
import { actionButton } from "/web/ui/actions.js";
import { colourOf } from "/web/ui/controls.js";
import { applause, emblem, ribbon } from "./card.js";
import { lineOpener } from "./voice/lines.js";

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
    if (blocks[blocks.length - 1]?.seat !== seat)
      blocks.push({ key: `after ${last}`, seat, parts: [] });
    blocks[blocks.length - 1].parts.push(part);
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
function phrase(connection, entry) {
  const { key, id, text, version, rejected } = entry;
  const onTable = connection.view.seat === null;
  const open = onTable && lineOpener(connection, entry);
  const asButton = open && {
    role: "button",
    tabindex: 0,
    onclick: open,
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      open();
    },
  };
  return h(
    rejected ? "del.phrase" : "span.phrase",
    { key, class: version && "version", ...asButton },
    text,
    " ",
    !onTable &&
      actionButton(connection, connection.offer("strike", { phrase: id }), { class: "strike" }),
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
  if (entry.type === "vote" && !entry.removed)
    return h("p.aside", { key }, verdictWords(connection, entry));
  if (entry.type === "turn" && lookUp(`igroskaz.turns.${entry.reason}`)) {
    const names = { name: connection.name(entry.seat), former: connection.name(entry.former) };
    return h("p.aside", { key }, t(`igroskaz.turns.${entry.reason}`, names));
  }
  return null;
}

/**
 * How a vote ended, with its count. A contest that was conceded has none.
 * @param {Connection} connection
 * @param {VoteEntry} entry
 */
export function verdictWords(connection, { kind, upheld, by, against, tallies }) {
  const names = { by: connection.name(by), against: connection.name(against) };
  const verdict = t(`igroskaz.verdicts.${kind}.${upheld ? "upheld" : "failed"}`, names);
  const counts = tallies
    .filter(({ yes, no }) => yes + no > 0)
    .map(({ card, yes, no }) => {
      const count = t(`igroskaz.verdicts.${kind}.count`, { ...names, yes, no });
      return tallies.length > 1 ? `${card?.title}: ${count}` : count;
    });
  return counts.length ? `${verdict} (${counts.join("; ")})` : verdict;
}
