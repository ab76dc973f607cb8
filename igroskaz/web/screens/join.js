// The forms where a guest gives the room's code and their name.

import { Refusal, request, roomPath } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { errorText } from "../core/toasts.js";
import { t } from "../core/words.js";
import { languageSwitch } from "../ui/language_switch.js";
import { textForm } from "../ui/text_form.js";

/** @import {Child} from "../core/dom.js" */

let error = "";
/** @type {{name: string, wish: string} | null} What a refused guest can still ask for. */
let otherwise = null;

/** @type {Record<string, string>} */
const ALTERNATIVES = { name_taken: "returning", room_locked: "returning", room_full: "watch" };

/** @param {...Child} content */
export function coverPage(...content) {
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
 * Shown until a room's first view arrives. It stays blank for the moment that this usually takes.
 * @param {import("../core/connection.js").Connection} connection
 */
export function connectingPage({ online, problem }) {
  return (
    !online && coverPage(h("p.lead", { role: "status" }, problem?.message ?? t("screens.offline")))
  );
}

/**
 * Ask for a room's code.
 * @param {string} [why]
 */
export function codeForm(why) {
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
 * @param {Child} [more] Shown under the form.
 */
export function nameForm(lastName, join, why, more) {
  return question("name", why, { autocomplete: "given-name" }, join, { initial: lastName, more });
}

/**
 * @param {"code" | "name"} name
 * @param {string | undefined} why
 * @param {object} field
 * @param {(text: string, wish?: object) => Promise<void>} answer
 * @param {{initial?: string | null, more?: Child}} [options]
 */
function question(name, why, field, answer, { initial, more } = {}) {
  const send = { class: "primary large", "data-action": name === "name" ? "join" : "enter" };
  const [label, button] = [t(`screens.join.${name}`), t(`screens.join.send_${name}`)];
  /** @param {string} text */
  const submit = async (text, wish = {}) => {
    [error, otherwise] = ["", null];
    try {
      await answer(text, wish);
      return true;
    } catch (problem) {
      error = errorText(problem);
      const still = problem instanceof Refusal && ALTERNATIVES[problem.code];
      if (still) otherwise = { name: text, wish: still };
      redraw();
      return false;
    }
  };
  const { name: refused = "", wish = "" } = otherwise ?? {};
  const insist = { "data-action": wish, onclick: () => submit(refused, { [wish]: true }) };
  return coverPage(
    h("p.lead", null, t(`screens.join.ask_${name}`)),
    textForm({ name, label, button, field, send, initial }, submit),
    more,
    h("p.form-error", { role: "alert" }, error || why),
    otherwise && h("button.button", insist, t(`screens.join.${wish}`)),
    languageSwitch(),
  );
}
