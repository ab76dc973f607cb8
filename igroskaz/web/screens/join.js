// The cover of the book: where a guest gives the room's code and their name.

import { offered, Refusal, request, roomPath } from "../core/api.js";
import { textForm } from "../ui/controls.js";
import { h, redraw } from "../core/dom.js";
import { reason } from "../ui/toasts.js";
import { chooseLanguage, language, languageName, t } from "../core/words.js";

/** @import {Child} from "../core/dom.js" */

let complaint = "";
/** @type {{name: string, wish: string} | null} What a refused guest can still ask for. */
let otherwise = null;

/** @type {Record<string, string>} */
const WISHES = { name_taken: "returning", room_full: "watch" };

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
 * @param {(name: string, wish?: object) => Promise<void>} join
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
 * @param {(text: string, wish?: object) => Promise<void>} answer
 */
function question(name, why, field, answer) {
  const send = { class: "primary large", "data-action": name === "name" ? "join" : "enter" };
  const [label, button] = [t(`screens.door.${name}`), t(`screens.door.send_${name}`)];
  /** @param {string} text */
  const submit = async (text, wish = {}) => {
    [complaint, otherwise] = ["", null];
    try {
      await answer(text, wish);
      return true;
    } catch (problem) {
      complaint = reason(problem);
      const still = problem instanceof Refusal && WISHES[problem.code];
      if (still) otherwise = { name: text, wish: still };
      redraw();
      return false;
    }
  };
  const { name: refused = "", wish = "" } = otherwise ?? {};
  const insist = { "data-action": wish, onclick: () => submit(refused, { [wish]: true }) };
  return cover(
    h("p.lead", null, t(`screens.door.ask_${name}`)),
    textForm({ name, label, button, field, send }, submit),
    h("p.complaint", { role: "alert" }, complaint || why),
    otherwise && h("button.button", insist, t(`screens.door.${wish}`)),
    languageSwitch(),
  );
}
