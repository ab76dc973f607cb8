// The form for correcting a book's title and phrases.

import { request, roomPath } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { errorText, toast } from "../core/toasts.js";
import { t } from "../core/words.js";
import { colourOf } from "../ui/controls.js";

/** @import {BookRef} from "./storybook.js" */

/** @typedef {{key: string, seat: number, name: string, text: string, heard: string, may_correct: boolean}} Phrase */

const TITLE = "title";

export class Corrections {
  /** @type {{title: string, may_name: boolean, phrases: Phrase[]}} */
  #words = { title: "", may_name: false, phrases: [] };
  /** @type {string | null} The key of what is being rewritten. */
  #open = null;

  /** @param {BookRef} book */
  constructor(book) {
    this.book = book;
  }

  get mayChange() {
    return this.#words.may_name;
  }

  /**
   * Get the words as they stand, after a change if there is one.
   * @param {object} [change]
   */
  async fetch(change) {
    const { code, token, tale } = this.book;
    const path = `${roomPath(code)}/book?format=json${tale ? `&tale=${tale}` : ""}`;
    try {
      const answer = await request(path, { token, body: change });
      // Keep the tale's number, so that a rematch does not replace the book being read.
      [this.#words, this.book, this.#open] = [answer, { code, token, tale: answer.tale }, null];
      return true;
    } catch (problem) {
      toast(errorText(problem));
      return false;
    } finally {
      redraw();
    }
  }

  page() {
    const { title, phrases } = this.#words;
    const all = phrases.every((phrase) => phrase.may_correct);
    const hint = phrases.length ? (all ? "how" : "how_own") : "no_phrases";
    return h(
      ".corrections",
      null,
      h("b", null, t("screens.book.name")),
      this.#open === TITLE
        ? this.#form(t("screens.book.name"), title, (text) => ({ title: text }))
        : this.#opener(TITLE, title, "correction-title"),
      h("p.hint", null, t(`screens.book.${hint}`)),
      phrases.map((phrase, n) => [
        phrase.seat !== phrases[n - 1]?.seat &&
          h("b.correction-teller", { vars: colourOf(phrase.seat) }, phrase.name),
        this.#phrase(phrase),
      ]),
    );
  }

  /** @param {Phrase} phrase */
  #phrase({ key, text, heard, may_correct: mine }) {
    if (!mine) return h("p.correction", { key }, text);
    if (this.#open !== key) return this.#opener(key, text || h("del", null, heard));
    const change = (/** @type {string} */ words) => ({ phrase: key, text: words });
    const leaveOut = {
      type: "button",
      "data-action": "leave_out",
      onclick: () => this.fetch(change("")),
    };
    const more = h("button.button", leaveOut, t("screens.book.leave_out"));
    return this.#form(t("screens.book.phrase"), text || heard, change, more);
  }

  /**
   * @param {string} key
   * @param {import("../core/dom.js").Child} text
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
   * @param {import("../core/dom.js").Child} [more]
   */
  #form(label, text, change, more) {
    const key = this.#open;
    /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
    const onsubmit = async (event) => {
      event.preventDefault();
      const field = /** @type {HTMLTextAreaElement} */ (event.currentTarget.elements[0]);
      if (!(await this.fetch(change(field.value)))) return;
      /** @type {HTMLElement | null} */ (
        document.querySelector(`[data-correction="${key}"]`)
      )?.focus();
    };
    /** @param {KeyboardEvent & {currentTarget: HTMLTextAreaElement}} event */
    const onkeydown = (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      event.currentTarget.form?.requestSubmit();
    };
    const drawn = (/** @type {HTMLTextAreaElement} */ field, /** @type {boolean} */ isNew) => {
      if (isNew) field.focus();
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
        more,
        h(
          "button.button",
          { type: "button", onclick: () => (this.#open = null) },
          t("screens.cancel"),
        ),
      ),
    );
  }
}
