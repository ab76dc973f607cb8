// The lobby's choice of a deck, and the sheet that shows what was understood of a deck file.

import { h, redraw } from "/web/core/dom.js";
import { errorText, toast } from "/web/core/toasts.js";
import { lookUp, t } from "/web/core/words.js";
import { chooser } from "/web/ui/controls.js";
import { closeSheet, openSheet } from "/web/ui/sheets.js";
import { upload } from "/web/ui/upload.js";

/** @import {Connection} from "/web/core/connection.js" */
/** @import {DeckSummary} from "/web/core/types.js" */

/**
 * @typedef {{id: string, title: string, kind: string, interrupt: boolean, words?: string[]}} Card
 * @typedef {{id: string, text: string}} Ending
 * @typedef {{cards: Card[], endings: Ending[], ignored: string[], alone: DeckSummary}} Preview
 * @typedef {{name: string, content?: ArrayBuffer, preview?: Preview, problem?: string}} Upload
 */

// The host refuses any file this large, so no more of one is read or sent.
const ENOUGH_BYTES = 2 * 1024 * 1024 + 1;

/** @type {Upload | null} The file that the sheet shows. */
let tried = null;

/** @param {Connection} table */
export function deckChooser(table) {
  const { deck, decks } = table.view;
  if (!deck || !decks) return null;
  const nameOf = (/** @type {DeckSummary} */ { builtin, name }) =>
    [builtin && builtinName(builtin), name].filter(Boolean).join(" + ");
  const builtin = deck.builtin ?? decks.builtin[0];
  const { uploaded } = decks;
  /** @type {{value: string, name: string, query: Record<string, string>}[]} */
  const known = decks.builtin.map((each) => ({
    value: each,
    name: builtinName(each),
    query: { builtin: each },
  }));
  if (decks.default?.name)
    known.push({ value: ":default", name: nameOf(decks.default), query: {} });
  if (uploaded) {
    known.push({
      value: ":added",
      name: nameOf({ ...uploaded, builtin }),
      query: { builtin, own: "" },
    });
    const alone = nameOf({ ...uploaded, builtin: null });
    if (uploaded.players) known.push({ value: ":alone", name: alone, query: { own: "" } });
  }
  const isDefault = JSON.stringify(deck) === JSON.stringify(decks.default);
  const own = isDefault ? ":default" : uploaded ? (deck.builtin ? ":added" : ":alone") : ":present";
  const chosen = deck.name ? own : builtin;
  /** @type {[string, string][]} */
  const choices = known.map(({ value, name }) => [value, name]);
  if (chosen === ":present") choices.push([chosen, nameOf(deck)]);
  choices.push([":file", t("igroskaz.deck_chooser.own")]);
  return chooser("deck", t("igroskaz.deck_chooser.title"), choices, chosen, (choice) => {
    if (choice === ":file") return openUpload(table);
    const query = known.find(({ value }) => value === choice)?.query;
    if (query) upload(table, "deck", query).catch((problem) => toast(errorText(problem)));
  });
}

/** @param {string} name */
function builtinName(name) {
  return t(`igroskaz.decks.${name}`);
}

/** @param {Connection} table */
function openUpload(table) {
  tried = null;
  const title = () => t("igroskaz.deck_chooser.own_title");
  openSheet("deck", title, () => [
    tried?.preview ? understood(tried.name, tried.preview) : example(),
    tried?.problem && h("p.deck-problem", { role: "alert" }, `${tried.name}\n${tried.problem}`),
    h(".row", null, filePicker(table), tried?.preview && uses(table, tried)),
  ]);
}

function example() {
  const [headers, ...rows] = /** @type {string[][]} */ (lookUp("igroskaz.deck_chooser.example"));
  const row = (/** @type {string} */ tag, /** @type {string[]} */ cells) =>
    h(
      "tr",
      null,
      cells.map((cell) => h(tag, null, cell)),
    );
  return [
    h("p", null, t("igroskaz.deck_chooser.how")),
    h(
      "table.deck-example",
      null,
      row("th", headers),
      rows.map((cells) => row("td", cells)),
    ),
    h("p.hint", null, t("igroskaz.deck_chooser.kinds")),
  ];
}

/** @param {Connection} table */
function filePicker(table) {
  /** @param {{target: HTMLInputElement}} event */
  const onchange = async ({ target }) => {
    const file = target.files?.[0];
    if (!file) return;
    /** @type {Upload} */
    const mine = (tried = { name: file.name });
    try {
      // What was shown is what gets used, even if the file is saved again meanwhile.
      mine.content = await file.slice(0, ENOUGH_BYTES).arrayBuffer();
      mine.preview = await upload(table, "deck/preview", { file: mine.name }, mine.content);
    } catch (problem) {
      mine.problem = errorText(problem);
    }
    target.value = ""; // So that the same file can be chosen again once it is corrected.
    redraw();
  };
  return h(
    "label.button.file-button",
    { class: !tried?.preview && "primary" },
    t(tried ? "igroskaz.deck_chooser.pick_another" : "igroskaz.deck_chooser.pick"),
    h("input", { type: "file", name: "deck-file", onchange }),
  );
}

/**
 * @param {string} name
 * @param {Preview} preview
 */
function understood(name, { cards, endings, ignored, alone }) {
  const size = [
    t("igroskaz.deck_chooser.cards", { count: alone.cards }),
    t("igroskaz.deck_chooser.endings", { count: alone.endings }),
  ];
  const serves = alone.players
    ? "igroskaz.deck_chooser.serves"
    : "igroskaz.deck_chooser.serves_nobody";
  const card = (/** @type {Card} */ { id, title, interrupt, words }) =>
    h(
      "li",
      { key: id },
      h("bdi", null, title),
      interrupt && h("small.deck-interrupt", null, t("igroskaz.interrupt_card")),
      words && h("small", null, words.join(", ")),
    );
  const groups = Object.keys(lookUp("igroskaz.kinds")).map((kind) =>
    group(kind, t(`igroskaz.kinds.${kind}`), cards.filter((each) => each.kind === kind).map(card)),
  );
  const texts = endings.map(({ id, text }) => h("li", { key: id }, text));
  return [
    h("p.deck-size", { role: "status" }, h("b", null, name), `: ${size.join(", ")}.`),
    h("p.hint", null, t(serves, { count: alone.players })),
    ignored.length > 0 &&
      h("p.deck-problem", null, t("igroskaz.deck_chooser.ignored", { names: ignored.join(", ") })),
    h(
      ".deck-list",
      { tabindex: 0 },
      groups,
      group("ending", t("igroskaz.deck_chooser.ending"), texts),
    ),
  ];
}

/**
 * @param {string} kind
 * @param {string} title
 * @param {import("/web/core/dom.js").VNode[]} items
 */
function group(kind, title, items) {
  if (!items.length) return null;
  const heading = h("h3", null, `${title} · ${items.length}`);
  return h("section", { key: kind, "data-kind": kind }, heading, h("ul", null, items));
}

/**
 * The two ways to use a file.
 * @param {Connection} table
 * @param {Upload} mine
 */
function uses(table, mine) {
  const builtin = table.view.deck?.builtin ?? table.view.decks?.builtin[0] ?? "";
  const use = (/** @type {Record<string, string>} */ query) => () =>
    upload(table, "deck", { file: mine.name, ...query }, mine.content).then(
      closeSheet,
      (problem) => {
        mine.problem = errorText(problem);
        redraw();
      },
    );
  const standsAlone = Boolean(mine.preview?.alone.players);
  return [
    h(
      "button.button",
      { "data-use": "add", class: !standsAlone && "primary", onclick: use({ builtin }) },
      t("igroskaz.deck_chooser.add", { deck: builtinName(builtin) }),
    ),
    h(
      "button.button",
      { "data-use": "replace", class: standsAlone && "primary", onclick: use({}) },
      t("igroskaz.deck_chooser.replace"),
    ),
  ];
}
