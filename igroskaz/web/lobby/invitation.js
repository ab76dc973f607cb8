// How guests get in: the QR code, the address and the room's code, and what to check if they cannot.

import { roomPath } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { recall, remember } from "../core/local_storage.js";
import { lookUp, t } from "../core/words.js";
import { ruleList } from "../ui/help.js";
import { closeSheet, openSheet } from "../ui/sheets.js";

/** @import {Connection} from "../core/connection.js" */

const NOBODY_CAME_MS = 60000;

let chosenUrl = ""; // One of the laptop's other addresses, if the host picked it.
let nobodyCame = false;
let timer = 0;

/** @param {Connection} table */
export function invitation(table) {
  const { code } = table.view;
  if (hidesCode()) return hiddenInvitation();
  const urls = urlsOf(table);
  const number = Math.max(0, urls.indexOf(chosenUrl));
  // The link is part of the picture's address, so that the picture changes with the network.
  const query = new URLSearchParams({ address: String(number), link: urls[number] });
  const help = () =>
    openSheet(
      "cannot_join",
      () => t("screens.cannot_join.title"),
      () => checklist(table),
    );
  return h(
    ".invitation",
    null,
    h("img.qr", { src: `/api${roomPath(code)}/qr.svg?${query}`, alt: t("screens.lobby.qr") }),
    h(
      "div",
      null,
      h("p", null, t("screens.lobby.scan")),
      h("p.address", null, short(urls[number])),
      h("p.hint", null, t("screens.join.code")),
      h("p.code", { "data-code": code }, code),
      h(
        "button.button.link",
        { "data-open": "cannot_join", onclick: help },
        t("screens.cannot_join.title"),
      ),
    ),
  );
}

/** @returns {boolean} Whether this screen keeps the room's code from those who see it in a call. */
export function hidesCode() {
  return recall("hide-code") ?? false;
}

/** @param {boolean} hidden */
export function hideCode(hidden) {
  remember("hide-code", hidden);
}

/**
 * A room's code as this screen may show it.
 * @param {string} code
 */
export function shownCode(code) {
  return hidesCode() ? "•".repeat(code.length) : code;
}

function hiddenInvitation() {
  const props = { "data-action": "show_code", onclick: () => hideCode(false) };
  return h(
    ".invitation",
    { key: "hidden" },
    h("p.lead", null, t("screens.far.code_hidden")),
    h("button.button", props, t("screens.far.show_code")),
  );
}

/** What an empty lobby says. After a while, that is what to check. */
export function emptyRoomHint() {
  const drawn = (/** @type {Element} */ _, /** @type {boolean} */ isNew) => {
    if (!isNew) return;
    clearTimeout(timer);
    timer = setTimeout(() => {
      nobodyCame = true;
      redraw();
    }, NOBODY_CAME_MS);
  };
  return h(
    "span",
    { drawn },
    t(nobodyCame ? "screens.cannot_join.nobody" : "screens.lobby.nobody"),
  );
}

/** @param {Connection} table */
function checklist(table) {
  const urls = urlsOf(table);
  const shown = urls.includes(chosenUrl) ? chosenUrl : urls[0];
  const others = urls
    .filter((url) => url !== shown)
    .map((url) => {
      const onclick = () => {
        chosenUrl = url;
        if (table.view.phase === "lobby") closeSheet();
        else openInvitation(table);
      };
      return h("button.button", { key: url, "data-address": url, onclick }, short(url));
    });
  return [
    ruleList(lookUp("screens.cannot_join.checks")),
    others.length > 0 && [h("p", null, t("screens.cannot_join.others")), h(".row", null, others)],
  ];
}

/** @param {Connection} table */
export function openInvitation(table) {
  openSheet(
    "invitation",
    () => t("screens.invite"),
    () => invitation(table),
  );
}

/** @param {Connection} table */
function urlsOf({ view: { join_url = "", other_urls = [] } }) {
  return [join_url, ...other_urls];
}

/** @param {string} url */
function short(url) {
  return url.replace(/^http:\/\//, "");
}
