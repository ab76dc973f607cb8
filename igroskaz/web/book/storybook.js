// The storybook: read it, print it, save it to this device, or go and correct it.

import { roomPath } from "../core/api.js";
import { h, icon } from "../core/dom.js";
import { errorText, toast } from "../core/toasts.js";
import { t } from "../core/words.js";
import { download } from "../ui/download.js";
import { openSheet } from "../ui/sheets.js";
import { Corrections } from "./corrections.js";

/** @import {Connection} from "../core/connection.js" */

/** @typedef {{code: string, token: string, tale?: number}} BookRef With no number, the latest. */

const FRAME = "storybook";

/**
 * The book of the game on the screen, if that game has one.
 * @param {Connection} connection
 * @param {string} [look] The class of its buttons.
 */
export function bookButtons(connection, look) {
  const { code, token, view } = connection;
  if (!view.has_book || view.phase === "lobby") return null;
  const read = {
    "data-open": "book",
    class: look,
    onclick: () => openBook(connection, { code, token }),
  };
  return h(
    ".row.book-buttons",
    null,
    h("button.button", read, t("screens.book.read")),
    saveButton({ code, token }, "html", look),
  );
}

/**
 * While the host has recording on, every screen says so.
 * @param {Connection} connection
 */
export function recordingSign(connection) {
  if (!connection.view.recording) return null;
  const playing = connection.view.phase === "playing";
  return h(
    "p.recording",
    { role: "status", "data-recording": playing ? "now" : "soon" },
    icon("microphone"),
    playing ? t("screens.book.recording") : t("screens.book.recording_soon"),
  );
}

/**
 * @param {Connection} connection
 * @param {BookRef} book
 */
export async function openBook(connection, book) {
  const corrections = new Corrections(book);
  if (!(await corrections.fetch())) return;
  let correcting = false;
  const turn = async () => {
    correcting = !correcting;
    if (correcting) await corrections.fetch();
  };
  const button = (/** @type {string} */ words) =>
    h("button.button", { key: "turn", "data-action": "correct", onclick: turn }, words);
  const reading = () => [
    frame(corrections.book),
    h(
      ".row",
      null,
      saveButton(corrections.book, "html", "primary"),
      corrections.mayChange && button(t("screens.book.correct")),
      h("button.button", { "data-action": "print", onclick: print }, t("screens.book.print")),
      saveButton(corrections.book, "md"),
    ),
  ];
  const editing = () => [corrections.page(), h(".row", null, button(t("screens.book.done")))];
  openSheet(
    "book",
    () => t("screens.book.title"),
    // The sheet covers the whole screen, and its sign too.
    () => [recordingSign(connection), correcting ? editing() : reading()],
  );
}

/**
 * Shows the same file that is saved. A form requests it, so that the token stays out of its address.
 * @param {BookRef} book
 */
function frame({ code, token, tale }) {
  const drawn = (/** @type {HTMLFormElement} */ form, /** @type {boolean} */ isNew) => {
    if (isNew) form.submit();
  };
  // A frame reads its `name` attribute only on insertion, before attributes are set here.
  const nameFrame = (
    /** @type {HTMLIFrameElement} */ { contentWindow },
    /** @type {boolean} */ isNew,
  ) => {
    if (isNew && contentWindow) contentWindow.name = FRAME;
  };
  const action = `/api${roomPath(code)}/book/frame${tale ? `?tale=${tale}` : ""}`;
  return h(
    ".storybook",
    null,
    h("iframe", { title: t("screens.book.title"), drawn: nameFrame }),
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
 * @param {BookRef} book
 * @param {"html" | "md"} format
 * @param {string} [look]
 */
function saveButton(book, format, look) {
  const route = `book?format=${format}${book.tale ? `&tale=${book.tale}` : ""}`;
  const onclick = () => download(book, route).catch((problem) => toast(errorText(problem)));
  const words = format === "md" ? t("screens.book.markdown") : t("screens.book.save");
  return h("button.button", { key: format, "data-save": format, class: look, onclick }, words);
}
