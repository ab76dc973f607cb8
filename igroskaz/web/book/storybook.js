// The storybook: read it, print it, save it to this device, or go and correct it.

import { roomPath } from "../core/api.js";
import { openSheet } from "../ui/controls.js";
import { h, icon } from "../core/dom.js";
import { download } from "../ui/download.js";
import { Proofs } from "./corrections.js";
import { reason, toast } from "../ui/toasts.js";
import { t } from "../core/words.js";

/** @import {Line} from "../core/connection.js" */

/** @typedef {{code: string, token: string, tale?: number}} Volume With no number, the latest. */

const FRAME = "storybook";

/**
 * The book of the game on the screen, if that game has one.
 * @param {Line} line
 * @param {string} [look] The class of its buttons.
 */
export function bookButtons(line, look) {
  const { code, token, view } = line;
  if (!view.has_book || view.phase === "lobby") return null;
  const read = { "data-open": "book", class: look, onclick: () => openBook(line, { code, token }) };
  return h(
    ".row.book-buttons",
    null,
    h("button.button", read, t("screens.book.read")),
    saveButton({ code, token }, "html", look),
  );
}

/**
 * While the host has recording on, every screen says so.
 * @param {Line} line
 */
export function recordingSign(line) {
  if (!line.view.recording) return null;
  const playing = line.view.phase === "playing";
  return h(
    "p.recording",
    { role: "status", "data-recording": playing ? "now" : "soon" },
    icon("microphone"),
    playing ? t("screens.book.recording") : t("screens.book.recording_soon"),
  );
}

/**
 * @param {Line} line
 * @param {Volume} volume
 */
export async function openBook(line, volume) {
  const proofs = new Proofs(volume);
  if (!(await proofs.fetch())) return;
  let correcting = false;
  const turn = async () => {
    correcting = !correcting;
    if (correcting) await proofs.fetch();
  };
  const button = (/** @type {string} */ words) =>
    h("button.button", { key: "turn", "data-action": "correct", onclick: turn }, words);
  const reading = () => [
    frame(proofs.volume),
    h(
      ".row",
      null,
      saveButton(proofs.volume, "html", "primary"),
      proofs.mayChange && button(t("screens.book.correct")),
      h("button.button", { "data-action": "print", onclick: print }, t("screens.book.print")),
      saveButton(proofs.volume, "md"),
    ),
  ];
  const mending = () => [proofs.page(), h(".row", null, button(t("screens.book.done")))];
  openSheet(
    "book",
    () => t("screens.book.title"),
    // The sheet covers the whole screen, and its sign too.
    () => [recordingSign(line), correcting ? mending() : reading()],
  );
}

/**
 * The very file that is saved. A form asks for it, so that the token stays out of its address.
 * @param {Volume} volume
 */
function frame({ code, token, tale }) {
  const drawn = (/** @type {HTMLFormElement} */ form, /** @type {boolean} */ isNew) => {
    if (isNew) form.submit();
  };
  // A frame takes the name in its attribute only as it enters the page, which it has done by now.
  const christen = (
    /** @type {HTMLIFrameElement} */ { contentWindow },
    /** @type {boolean} */ isNew,
  ) => {
    if (isNew && contentWindow) contentWindow.name = FRAME;
  };
  const action = `/api${roomPath(code)}/book/frame${tale ? `?tale=${tale}` : ""}`;
  return h(
    ".storybook",
    null,
    h("iframe", { title: t("screens.book.title"), drawn: christen }),
    h(
      "form",
      { method: "post", action, target: FRAME, hidden: true, drawn },
      h("input", { type: "hidden", name: "token", value: token }),
    ),
  );
}

function print() {
  /** @type {HTMLIFrameElement | null} */
  const shown = document.querySelector(".storybook iframe");
  shown?.contentWindow?.print();
}

/**
 * @param {Volume} volume
 * @param {"html" | "md"} format
 * @param {string} [look]
 */
function saveButton(volume, format, look) {
  const route = `book?format=${format}${volume.tale ? `&tale=${volume.tale}` : ""}`;
  const onclick = () => download(volume, route).catch((problem) => toast(reason(problem)));
  const words = format === "md" ? t("screens.book.markdown") : t("screens.book.save");
  return h("button.button", { key: format, "data-save": format, class: look, onclick }, words);
}
