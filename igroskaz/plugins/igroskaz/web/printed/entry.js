// The sheet on which a player tells the game their printed cards, by typing or by speaking.

import { recorderOf } from "/web/audio/recorder.js";
import { request, roomPath } from "/web/core/api.js";
import { h, icon, redraw } from "/web/core/dom.js";
import { sendDraft } from "/web/core/drafts.js";
import { errorText, toast } from "/web/core/toasts.js";
import { lookUp, t } from "/web/core/words.js";
import { hideHand } from "/web/screens/local_players.js";
import { actionButton, draftKey } from "/web/ui/actions.js";
import { closeSheet, openSheet } from "/web/ui/sheets.js";
import { textForm } from "/web/ui/text_form.js";
import { emblem } from "../card.js";

/** @import {Props} from "/web/core/dom.js" */
/** @import {Card, Connection} from "../types.js" */

/**
 * @typedef {object} Draft
 * @property {string} title
 * @property {string} kind
 * @property {boolean} interrupt
 * @property {boolean} [guessed] The kind and the mark were filled in from a known title.
 * @property {string} [correcting] The id of the card in hand that it corrects.
 *
 * @typedef {{connection: Connection, known: Card[], draft: Draft}} Entry
 */

const COMPLETIONS = 6;
const TITLE_FIELD = 'input[name="title"]';

/** @param {Connection} connection */
export function openEntry(connection) {
  /** @type {Entry} */
  const entry = { connection, known: [], draft: blank() };
  request(`${roomPath(connection.code)}/titles`, { token: connection.token }).then(
    ({ cards }) => {
      entry.known = cards;
      redraw();
    },
    (problem) => toast(errorText(problem)),
  );
  const { local, name } = connection.view.players[connection.view.seat ?? 0];
  const title = () => (local ? t("screens.locals.hand_of", { name }) : t("box.your_cards"));
  // Whoever closes the sheet on the shared screen must not leave their hand open under it.
  hideHand(connection);
  const closed = () => {
    const stop = connection.offer("end_dictation");
    if (stop) connection.act(stop);
    const write = connection.offer("write_ending");
    if (write) sendDraft(endingKey(connection), (words) => connection.act(write, { words }));
  };
  openSheet("entry", title, () => page(entry), closed);
}

/** @param {Connection} connection */
export function owed({ view: { play, seat } }) {
  return play.players[seat ?? -1]?.owed ?? 0;
}

/** @returns {Draft} */
function blank() {
  return { title: "", kind: "", interrupt: false };
}

/** @param {Entry} entry */
function page(entry) {
  const { connection, draft } = entry;
  if (connection.view.phase !== "playing") {
    closeSheet();
    return null;
  }
  const count = owed(connection);
  const task = count ? t("box.draw", { count }) : t("box.all_entered");
  return [
    h("p.entry-task", { role: "status" }, task),
    (count > 0 || draft.correcting) && cardForm(entry),
    count > 0 && dictation(entry),
    entered(entry),
    endingForm(connection),
    h(
      ".row",
      null,
      actionButton(connection, connection.offer("forgo")),
      h(
        "button.button",
        { key: "done", "data-done": true, class: !count && "primary", onclick: closeSheet },
        t("box.done"),
      ),
    ),
  ];
}

/**
 * @param {Entry} entry
 * @param {Draft} draft
 */
async function send(entry, draft) {
  const { correcting, title, kind, interrupt } = draft;
  const { connection, draft: before } = entry;
  const action = correcting
    ? connection.offer("correct", { card: correcting })
    : connection.offer("enter");
  if (!action) return;
  // A quick typist is already into the next title when the answer comes.
  const next = (entry.draft = blank());
  const taken = await connection.act(action, { title, kind, interrupt });
  if (!taken && !next.title) entry.draft = before;
  redraw();
}

/** @param {Entry} entry */
function cardForm(entry) {
  const { draft } = entry;
  const field = {
    name: "title",
    "aria-label": t("box.title"),
    placeholder: t("box.title"),
    autocomplete: "off",
    autofocus: true,
    enterkeyhint: "send",
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => {
      const known = entry.known.find(({ title }) => plain(title) === plain(target.value));
      // The kind of a known title goes with that title: "Innkeeper" is no "Inn".
      const { kind, interrupt } = known ?? (draft.guessed ? blank() : draft);
      Object.assign(draft, { title: target.value, kind, interrupt, guessed: Boolean(known) });
    },
    drawn: (/** @type {HTMLInputElement} */ input) => {
      if (input.value !== draft.title) input.value = draft.title;
    },
  };
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    send(entry, draft);
    focusTitle();
  };
  const save = { class: "primary", "data-action": draft.correcting ? "correct" : "enter" };
  return h(
    "form.entry-form",
    { onsubmit },
    h(
      ".text-form",
      null,
      h("input", field),
      h("button.button", save, t(draft.correcting ? "box.save" : "box.add")),
    ),
    completions(entry),
    kinds(draft),
  );
}

function focusTitle() {
  /** @type {HTMLElement | null} */ (document.querySelector(TITLE_FIELD))?.focus();
}

/** @param {string} title */
function plain(title) {
  return title.trim().normalize("NFKD").replace(/\p{M}/gu, "").toLocaleLowerCase();
}

/**
 * One tap enters a title that we know. Those that begin with what was typed come first.
 * @param {Entry} entry
 */
function completions(entry) {
  const { connection, known, draft } = entry;
  const typed = plain(draft.title);
  const held = new Set(connection.view.play.hand.map(({ title }) => title));
  const fitting = known
    .filter(({ title }) => typed && !held.has(title))
    .map((card) => ({
      card,
      at: ` ${plain(card.title).replaceAll("/", " ")}`.indexOf(` ${typed}`),
    }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => a.at - b.at || a.card.title.length - b.card.title.length);
  const chips = fitting.slice(0, COMPLETIONS).map(({ card }) => {
    const onclick = () => {
      send(entry, { ...card, correcting: draft.correcting });
      focusTitle();
    };
    return chip(card, { onclick });
  });
  const hint = h("p.hint", null, t(typed ? "box.choose_kind" : "box.begin_typing"));
  // Only the best few fit in the row. The others come as more letters are typed.
  const props = { role: "group", "aria-label": t("box.completions"), "data-excerpt": true };
  return h(".chips.completions", props, chips.length ? chips : hint);
}

/**
 * @param {Card} card
 * @param {Props} props
 */
function chip({ id, title, kind, interrupt }, props) {
  const own = { key: id, type: "button", "data-card": id, "data-kind": kind };
  const mark = { role: "img", "aria-label": t("igroskaz.interrupt_card") };
  return h(
    "button.button.chip",
    { ...own, ...props },
    emblem(kind),
    h("span.name", null, title),
    interrupt && h("span.bolt", mark, emblem("interrupt")),
  );
}

/** @param {Draft} draft */
function kinds(draft) {
  /** @type {(name: string, words: string, props: Props) => import("/web/core/dom.js").Child} */
  const choice = (name, words, props) =>
    h("button.button", { key: name, type: "button", ...props }, emblem(name), words);
  return h(
    ".entry-kinds",
    { role: "group", "aria-label": t("box.kind") },
    Object.keys(lookUp("igroskaz.kinds")).map((kind) =>
      choice(kind, t(`igroskaz.kinds.${kind}`), {
        "data-kind": kind,
        "aria-pressed": draft.kind === kind,
        onclick: () => Object.assign(draft, { kind, guessed: false }),
      }),
    ),
    choice("interrupt", t("box.interrupt"), {
      "data-interrupt": true,
      "aria-pressed": draft.interrupt,
      onclick: () => Object.assign(draft, { interrupt: !draft.interrupt, guessed: false }),
    }),
  );
}

/** @param {Entry} entry */
function dictation(entry) {
  const { connection } = entry;
  const { dictating, prompts = [], live } = connection.view;
  if (!navigator.mediaDevices) return h("p.hint", null, t("box.needs_https"));
  const trouble =
    recorderOf(connection).trouble || (live.own_microphone === "crowded" && "crowded");
  const action = connection.offer(dictating ? "end_dictation" : "dictate");
  const words = t(`igroskaz.actions.${action?.type}`);
  const unknownTitles = prompts
    .filter(({ kind }) => kind === "dictated")
    .map(({ words: title }) => {
      const onclick = () => (entry.draft = { ...blank(), title });
      const props = { key: title, "data-heard": true, onclick };
      return h("button.button.chip", props, h("span.name", null, title));
    });
  return h(
    ".entry-dictation",
    null,
    actionButton(
      connection,
      action,
      { key: "dictate", class: dictating && "primary" },
      icon("microphone"),
      words,
    ),
    h(
      "p.hint",
      { role: "status" },
      dictating && t(trouble ? `screens.microphone.states.${trouble}` : "box.whisper"),
    ),
    unknownTitles.length > 0 && [
      h("p.hint", null, t("box.heard")),
      h(".chips", null, unknownTitles),
    ],
  );
}

/** @param {Entry} entry */
function entered(entry) {
  const { connection, draft } = entry;
  const chips = connection.view.play.hand.map((card) =>
    chip(card, {
      "aria-label": t("box.mend_card", card),
      "aria-pressed": draft.correcting === card.id,
      onclick: () => {
        entry.draft = draft.correcting === card.id ? blank() : { ...card, correcting: card.id };
        requestAnimationFrame(focusTitle);
      },
    }),
  );
  const props = { role: "group", "aria-label": t("igroskaz.your_hand") };
  return chips.length > 0 && h(".chips.entered", props, chips);
}

/** @param {Connection} connection */
function endingForm(connection) {
  const action = connection.offer("write_ending");
  if (!action) return null;
  const send = { "data-action": action.type };
  const parts = {
    name: "ending",
    draft: endingKey(connection),
    label: t("box.ending"),
    button: t("box.save"),
    send,
  };
  const written = connection.view.play.ending?.text;
  return [
    textForm(parts, (words) => connection.act(action, { words })),
    h("p.quote", { role: "status" }, written),
  ];
}

/** @param {Connection} connection */
function endingKey(connection) {
  return draftKey(connection, "write_ending");
}
