// The page for correcting a book: its title, and each phrase's words and teller.

import { request, roomPath } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { errorText, toast } from "../core/toasts.js";
import { t } from "../core/words.js";
import { colourOf } from "../ui/controls.js";

/** @import {Child} from "../core/dom.js" */
/** @import {BookRef} from "./storybook.js" */

/**
 * @typedef {object} Phrase
 * @property {string} key
 * @property {number} seat
 * @property {string} name
 * @property {string} text As the book prints it.
 * @property {string} heard
 * @property {string} tidied
 * @property {boolean} doubtful
 * @property {boolean} talk
 * @property {boolean} may_correct
 * @property {boolean} may_join
 */

const TITLE = "title";

export class Corrections {
  /** @type {{title: string, may_name: boolean, names: string[], phrases: Phrase[]}} */
  #words = { title: "", may_name: false, names: [], phrases: [] };
  /** @type {string | null} The key of what is being rewritten. */
  #open = null;
  /** @type {HTMLTextAreaElement | null} */
  #field = null;
  #showsTalk = false;
  #busy = false;

  /** @param {BookRef} book */
  constructor(book) {
    this.book = book;
  }

  get mayChange() {
    return this.#words.may_name;
  }

  /**
   * Get the words as they stand, after making these changes. A second tap meanwhile does nothing.
   * @param {object[]} changes
   */
  async fetch(...changes) {
    if (this.#busy) return false;
    this.#busy = true;
    const { code, token, tale } = this.book;
    const path = `${roomPath(code)}/book?format=json${tale ? `&tale=${tale}` : ""}`;
    try {
      for (const body of changes.length ? changes : [undefined]) {
        const answer = await request(path, { token, body });
        // Keep the tale's number, so that a rematch does not replace the book being read.
        [this.#words, this.book] = [answer, { code, token, tale: answer.tale }];
      }
      this.#open = null;
      return true;
    } catch (problem) {
      toast(errorText(problem));
      return false;
    } finally {
      this.#busy = false;
      redraw();
    }
  }

  page() {
    const { title, phrases } = this.#words;
    const all = phrases.every((phrase) => phrase.may_correct);
    const hint = phrases.length ? (all ? "how" : "how_own") : "no_phrases";
    const shown = phrases.filter((phrase) => !phrase.talk || this.#showsTalk);
    return h(
      ".corrections",
      null,
      h("b", null, t("screens.book.name")),
      this.#open === TITLE
        ? this.#form(t("screens.book.name"), title, (text) => ({ title: text }))
        : this.#opener(TITLE, title, "correction-title"),
      h("p.hint", null, t(`screens.book.${hint}`)),
      this.#tools(),
      shown.map((phrase, n) => [
        phrase.seat !== shown[n - 1]?.seat &&
          h("b.correction-teller", { vars: colourOf(phrase.seat) }, phrase.name),
        phrase.key === this.#open ? this.#editor(phrase) : this.#line(phrase),
      ]),
    );
  }

  /** Buttons that lead to the doubted lines and show the table talk. */
  #tools() {
    const mine = this.#words.phrases.filter((phrase) => phrase.may_correct);
    const doubted = mine.filter((phrase) => phrase.doubtful && !phrase.talk);
    const count = this.#words.phrases.filter((phrase) => phrase.talk).length;
    const talk = this.#showsTalk
      ? t("screens.book.hide_talk")
      : t("screens.book.show_talk", { count });
    const next = doubted[(doubted.findIndex(({ key }) => key === this.#open) + 1) % doubted.length];
    const toCheck = t("screens.book.next_doubted", { count: doubted.length });
    return h(
      ".row",
      null,
      next && button("next_doubted", toCheck, () => (this.#open = next.key)),
      count > 0 && button("show_talk", talk, () => (this.#showsTalk = !this.#showsTalk)),
    );
  }

  /** @param {Phrase} phrase */
  #line(phrase) {
    const { key, seat, text, heard, talk, may_correct: mine } = phrase;
    const doubted = phrase.doubtful && !talk;
    const note = talk ? t("screens.book.talk") : doubted && t("screens.book.doubted");
    const words = [note && h("small", null, note), text || h("del", null, heard)];
    const send = (/** @type {object} */ change) => () => this.fetch({ phrase: key, ...change });
    const shortcut = talk
      ? button("bring_back", t("screens.book.bring_back"), send({ seat }))
      : lettersOf(text) !== lettersOf(heard) &&
        button("as_heard", t("screens.book.as_heard"), send({ text: heard }));
    return h(
      ".correction-line",
      { key, class: [talk && "talk", doubted && "doubted"] },
      mine ? [this.#opener(key, words), shortcut] : h("p.correction", null, words),
    );
  }

  /** @param {Phrase} phrase */
  #editor({ key, seat, text, heard, tidied, talk, may_join: mayJoin }) {
    const shown = text || heard;
    const change = (/** @type {string} */ words) => ({ phrase: key, text: words });
    /** Whatever has been typed is saved first. */
    const alsoSend = (/** @type {object} */ other) => () => {
      const typed = this.#field?.value ?? shown;
      this.fetch(...(typed === shown ? [] : [change(typed)]), { phrase: key, ...other });
    };
    const split = () => {
      const { value = "", selectionStart: caret = 0 } = this.#field ?? {};
      const at = caret - (/\S*$/.exec(value.slice(0, caret))?.[0].length ?? 0);
      const [first, rest] = [value.slice(0, at), value.slice(at)];
      if (first.trim() && value.slice(caret).trim()) this.fetch({ ...change(first), rest });
      else toast(t("screens.book.split_how"));
    };
    const tellers = this.#words.names.map((name, other) => {
      const props = { type: "button", vars: colourOf(other), "data-teller": other };
      const chosen = {
        "aria-pressed": other === seat && !talk,
        onclick: alsoSend({ seat: other }),
      };
      return h("button.button", { ...props, ...chosen }, name);
    });
    return this.#form(t("screens.book.phrase"), shown, change, [
      heard !== shown && h("p.hint", null, t("screens.book.heard", { text: heard })),
      h(
        ".row",
        null,
        tidied &&
          tidied !== text &&
          button("tidy", t("screens.book.tidy"), () => this.fetch(change(tidied))),
        !talk && button("split", t("screens.book.split"), split),
        mayJoin && button("join", t("screens.book.join"), alsoSend({ join: true })),
        !talk && button("leave_out", t("screens.book.leave_out"), () => this.fetch(change(""))),
      ),
      h(".row.correction-tellers", null, h("span", null, t("screens.book.teller")), tellers),
    ]);
  }

  /**
   * @param {string} key
   * @param {Child} text
   * @param {string} [look]
   */
  #opener(key, text, look) {
    const onclick = () => (this.#open = key);
    return h("button.correction", { key, class: look, "data-correction": key, onclick }, text);
  }

  /**
   * @param {string} label
   * @param {string} text
   * @param {(text: string) => object} change
   * @param {Child} [more]
   */
  #form(label, text, change, more) {
    const key = this.#open;
    /** @param {Event} event */
    const onsubmit = async (event) => {
      event.preventDefault();
      if (!(await this.fetch(change(this.#field?.value ?? text)))) return;
      /** @type {HTMLElement | null} */ (
        document.querySelector(`[data-correction="${key}"]`)
      )?.focus();
    };
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      onsubmit(event);
    };
    const drawn = (/** @type {HTMLTextAreaElement} */ field, /** @type {boolean} */ isNew) => {
      this.#field = field;
      if (!isNew) return;
      field.focus();
      field.form?.scrollIntoView({ block: "nearest" });
    };
    const field = { "aria-label": label, rows: 3, enterkeyhint: "done", onkeydown, drawn };
    return h(
      "form.correction-form",
      { key, onsubmit },
      h("textarea", field, text),
      h(
        ".row",
        null,
        h("button.button.primary", { "data-action": "keep" }, t("screens.book.keep")),
        button("cancel", t("screens.cancel"), () => (this.#open = null)),
      ),
      more,
    );
  }
}

/**
 * @param {string} action
 * @param {string} words
 * @param {() => unknown} onclick
 */
function button(action, words, onclick) {
  return h("button.button", { key: action, type: "button", "data-action": action, onclick }, words);
}

/**
 * A capital or a full stop is too small a change to offer taking back.
 * @param {string} text
 */
function lettersOf(text) {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}
