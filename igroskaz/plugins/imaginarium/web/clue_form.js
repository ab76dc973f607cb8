// The leader's words: spoken or typed, shown as they were heard, and corrected before they are sent.

import { h, icon, redraw } from "/web/core/dom.js";
import { draftOf, setDraft } from "/web/core/drafts.js";
import { lookUp, t } from "/web/core/words.js";
import { closeSheet, openSheet } from "/web/ui/sheets.js";

/** @import {Child, Props} from "/web/core/dom.js" */
/** @import {Prompt} from "/web/core/types.js" */
/** @import {Connection} from "./types.js" */

/**
 * @typedef {object} Draft
 * @property {string} key Typed text is kept under it, and outlives a reload.
 * @property {string} text
 * @property {Prompt | null} from What was heard, while the text is just that.
 * @property {Set<string>} seen The prompts that have had their chance to fill the field.
 */

const HEARING = ["listening", "slow", "hurried"];
// As in games/imaginarium/track.py.
const WORD = /[\p{L}\p{N}_][\p{L}\p{N}\p{M}_]*(?:[-‑'’][\p{L}\p{N}\p{M}_]+)*/gu;
const QUESTION_MARK = /[?？؟‽]/;

/**
 * @param {string} key
 * @returns {Draft}
 */
export function newDraft(key, text = "") {
  return { key, text: draftOf(key) || text, from: null, seen: new Set() };
}

/**
 * Talk that was heard before a picture was picked is only offered. After that, a phrase fills an
 * empty field. Only "my clue is…" replaces heard words, and nothing replaces typed ones.
 * @param {Connection} connection
 * @param {Draft} draft
 * @param {boolean} picked
 */
export function listen(connection, draft, picked) {
  for (const prompt of prompts(connection, "heard", "announced")) {
    const name = `${prompt.until} ${prompt.words}`;
    if (draft.seen.has(name)) continue;
    draft.seen.add(name);
    const announced = prompt.kind === "announced";
    const replaces = draft.from && (announced || draft.from.until === prompt.until);
    if ((picked || announced) && (!draft.text || replaces)) fill(draft, prompt.words, prompt);
  }
}

/**
 * @param {Connection} connection
 * @param {Draft} draft
 * @param {{card?: string}} about
 */
export function clueForm(connection, draft, about) {
  const { microphone, own_microphone, preview } = connection.view.live;
  const hears = [microphone, own_microphone].some((state) => HEARING.includes(state));
  /** @param {string} type */
  const lead = async (type) => {
    const action = connection.offer(type, about);
    const blanks = type === "associate" ? { text: draft.text } : {};
    if (action && (await connection.act(action, blanks))) setDraft(draft.key, "");
  };
  // It is for a noise that was misheard as words. Words that were typed go to the table too.
  const saidAloud = () => lead(draft.text.trim() && !draft.from ? "associate" : "say_aloud");
  const heard = prompts(connection, "heard", "announced", "overheard");
  const others = heard.filter(({ words }) => words !== draft.text);
  const invitation = hears
    ? [icon("microphone"), preview || t("imaginarium.speech.listening")]
    : t("imaginarium.speech.typing");
  const hint = draft.from ? t("imaginarium.speech.heard") : !draft.text && invitation;
  const clear = { "aria-label": t("imaginarium.speech.clear"), onclick: () => fill(draft, "") };
  const aloud = { type: "button", "data-action": "say_aloud", onclick: saidAloud };
  return wordsForm(
    draft,
    () => lead("associate"),
    h(
      ".im-heard",
      { role: "status" },
      warning(connection, draft.text, !draft.from) ?? h("span.hint", null, hint),
      others.reverse().map((prompt) => suggestion(draft, prompt)),
    ),
    draft.text && h("button.button.round.plain", { type: "button", ...clear }, icon("close")),
    [
      h("button.button", aloud, t("imaginarium.actions.say_aloud")),
      submit("associate", { disabled: !draft.text.trim() }),
    ],
  );
}

/**
 * @param {Draft} draft
 * @param {Prompt} prompt
 */
function suggestion(draft, prompt) {
  const onclick = () => fill(draft, prompt.words, prompt);
  const props = { key: `${prompt.kind} ${prompt.until}`, type: "button", onclick };
  return h("button.button.im-suggestion", props, h("q", null, prompt.words));
}

/**
 * After the words went out: the warning about their form, and the button to correct them.
 * @param {Connection} connection
 */
export function correction(connection) {
  if (!connection.offer("correct")) return null;
  const text = connection.view.play.association?.text ?? "";
  const title = () => t("imaginarium.actions.correct");
  const onclick = () => {
    const draft = newDraft(`${connection.code} correction of ${text}`, text);
    const send = async () => {
      const action = connection.offer("correct");
      if (action && !(await connection.act(action, { text: draft.text }))) return;
      setDraft(draft.key, "");
      closeSheet();
    };
    openSheet("correct", title, () =>
      wordsForm(draft, send, warning(connection, draft.text, true), null, submit("correct")),
    );
  };
  const props = { "data-open": "correct", onclick };
  return h(
    ".im-correction",
    null,
    warning(connection, text, false),
    h("button.button", props, icon("quill"), title()),
  );
}

/**
 * @param {Draft} draft
 * @param {() => Promise<unknown>} send
 * @param {Child} above The field.
 * @param {Child} beside
 * @param {Child} below
 */
function wordsForm(draft, send, above, beside, below) {
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (draft.text.trim()) await send();
    redraw();
  };
  const field = {
    name: "association",
    "aria-label": t("imaginarium.speech.field"),
    placeholder: t("imaginarium.speech.field"),
    autocomplete: "off",
    enterkeyhint: "send",
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => fill(draft, target.value),
    drawn: (/** @type {HTMLInputElement} */ input) => {
      if (input.value !== draft.text) input.value = draft.text;
    },
  };
  return h(
    "form.im-clue-form",
    { onsubmit },
    above,
    h(".text-form", null, h("input", field), beside),
    h(".row", null, below),
  );
}

/**
 * @param {string} type
 * @param {Props} [props]
 */
function submit(type, props) {
  const name = t(`imaginarium.actions.${type}`);
  return h("button.button.primary", { key: type, "data-action": type, ...props }, name);
}

/**
 * @param {Connection} connection
 * @param {string} text
 * @param {boolean} typed The server has not seen typed words yet, so they are checked here.
 */
function warning(connection, text, typed) {
  const { form } = connection.view.play;
  const offForm = typed
    ? text.trim() && breaksForm(form, text)
    : prompts(connection, "off_form").some(({ words }) => words === text);
  return offForm ? h("span.im-warning", null, t(`imaginarium.warnings.${form}`)) : null;
}

/**
 * @param {string | null} form
 * @param {string} text
 */
function breaksForm(form, text) {
  const words = text.toLowerCase().match(WORD) ?? [];
  if (form === "four_words") return words.length !== 4;
  const asks = words
    .slice(0, 2)
    .some((word) => lookUp("imaginarium.question_words").includes(word));
  return form === "question" && !asks && !QUESTION_MARK.test(text);
}

/**
 * @param {Draft} draft
 * @param {string} text
 * @param {Prompt | null} from
 */
function fill(draft, text, from = null) {
  Object.assign(draft, { text, from });
  setDraft(draft.key, from ? "" : text);
}

/**
 * @param {Connection} connection
 * @param {...string} kinds
 */
function prompts(connection, ...kinds) {
  return (connection.view.prompts ?? []).filter(({ kind }) => kinds.includes(kind));
}
