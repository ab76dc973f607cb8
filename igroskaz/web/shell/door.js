// The cover of the book: where a guest gives the room's code and their name.

import { offered, Refusal, request, roomPath } from "./api.js";
import { textForm } from "./controls.js";
import { h, redraw } from "./dom.js";
import { reason } from "./toasts.js";
import { chooseLanguage, language, languageName, t } from "./words.js";

/** @import {Child} from "./dom.js" */

let complaint = "";
/** @type {string | null} A name that was refused because somebody has it: perhaps its owner. */
let taken = null;

/** @param {...Child} content */
export function cover(...content) {
  return h(
    "main.cover",
    null,
    h(
      ".cover-page",
      null,
      h("img.frontispiece", { src: "/web/pictures/frontispiece.svg", alt: "" }),
      h("h1.title", null, t("screens.title")),
      content,
    ),
  );
}

/**
 * Ask for a room's code.
 * @param {string} [why]
 */
export function door(why) {
  const field = { autocapitalize: "characters", spellcheck: "false", class: "code" };
  return question("code", why, field, async (text) => {
    const { code } = await request(roomPath(text.replace(/\s/g, "").toUpperCase()));
    location.assign(`/${code}`);
  });
}

/**
 * Ask for a name.
 * @param {string | null} lastName What this device was called the last time.
 * @param {(name: string, returning?: boolean) => Promise<void>} join
 * @param {string} [why]
 */
export function namePlate(lastName, join, why) {
  return question("name", why, { value: lastName, autocomplete: "given-name" }, join);
}

export function languageSwitch() {
  return h(
    ".languages",
    { role: "group", "aria-label": t("screens.menu.language") },
    offered.languages.map((lang) => {
      const onclick = () => chooseLanguage(lang);
      const props = { key: lang, lang, "aria-pressed": lang === language, onclick };
      return h("button.button.plain", props, languageName(lang));
    }),
  );
}

/**
 * @param {"code" | "name"} name
 * @param {string | undefined} why
 * @param {object} field
 * @param {(text: string, returning?: boolean) => Promise<void>} answer
 */
function question(name, why, field, answer) {
  const send = { class: "primary large", "data-action": name === "name" ? "join" : "enter" };
  const [label, button] = [t(`screens.door.${name}`), t(`screens.door.send_${name}`)];
  /** @param {string} text */
  const submit = async (text, returning = false) => {
    [complaint, taken] = ["", null];
    try {
      await answer(text, returning);
      return true;
    } catch (problem) {
      complaint = reason(problem);
      if (problem instanceof Refusal && problem.code === "name_taken") taken = text;
      redraw();
      return false;
    }
  };
  const reclaim = { "data-action": "return", onclick: () => submit(taken ?? "", true) };
  return cover(
    h("p.lead", null, t(`screens.door.ask_${name}`)),
    textForm({ name, label, button, field, send }, submit),
    h("p.complaint", { role: "alert" }, complaint || why),
    taken && h("button.button", reclaim, t("screens.door.return")),
    languageSwitch(),
  );
}
