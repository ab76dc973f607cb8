// Players with no phone. The table page holds their seats, and shows a hand while its button is held.

import { request, roomPath } from "../core/api.js";
import { chooser, colourOf, iconButton, seal } from "../ui/controls.js";
import { h, icon, redraw } from "../core/dom.js";
import { Line } from "../core/connection.js";
import { recall, remember } from "../core/local_storage.js";
import { recorderOf } from "../audio/recorder.js";
import { reason, toast } from "../ui/toasts.js";
import { t } from "../core/words.js";

/** @import {Child} from "../core/dom.js" */

/** @type {{line: Line, pinned: boolean} | null} */
let peek = null;

export class Locals {
  /** @type {Line[]} */
  #lines = [];
  #code;
  #token;
  #fetching = false;

  /** @param {{code: string, token: string}} room The table's. */
  constructor({ code, token }) {
    this.#code = code;
    this.#token = token;
  }

  /**
   * Take up the room's local seats, which may have been made on another day or in another browser.
   * @param {import("../core/types.js").View} view
   */
  async follow({ players }) {
    const seats = players.filter(({ local, left }) => local && !left).length;
    const known = this.#lines.filter((line) => !line.ready || line.view.role === "seat").length;
    if (seats <= known || this.#fetching) return;
    this.#fetching = true;
    try {
      const { tokens } = await request(`${roomPath(this.#code)}/locals`, { token: this.#token });
      for (const token of tokens) this.#open(token);
    } catch {
      // The next view tries again.
    } finally {
      this.#fetching = false;
    }
  }

  get lines() {
    return this.#lines.filter(({ ready, view }) => {
      const player = ready ? view.players[view.seat ?? -1] : null;
      return ready && !player?.left && !player?.bot;
    });
  }

  /** @param {string} name */
  async join(name) {
    try {
      const body = { name, local: true };
      this.#open((await request(`${roomPath(this.#code)}/seats`, { body })).token);
      return true;
    } catch (problem) {
      toast(reason(problem));
      return false;
    }
  }

  /** @param {string} token */
  #open(token) {
    if (this.#lines.some((line) => line.token === token)) return;
    const gone = () => {
      recorderOf(line).want(false);
      this.#lines = this.#lines.filter((other) => other !== line);
      redraw();
    };
    /** @type {Line} */
    const line = new Line(this.#code, token, {
      gone,
      changed: ({ dictating }) => recorderOf(line).want(dictating),
    });
    this.#lines.push(line);
  }
}

/** Whether a local player's prompt names them for all to see, or shows only with their hand. */
export function promptsAreOpen() {
  return recall("open-prompts") ?? true;
}

/**
 * @param {Locals} locals
 * @returns {Child} Nothing where nobody plays on this screen, or the game has no prompts.
 */
export function localPromptsChooser({ lines }) {
  if (!lines.some(({ view }) => "prompts" in view.options)) return null;
  /** @type {[boolean, string][]} */
  const choices = [
    [true, t("screens.locals.openly")],
    [false, t("screens.locals.with_hand")],
  ];
  const choose = (/** @type {boolean} */ open) => remember("open-prompts", open);
  return chooser("local_prompts", t("screens.locals.prompts"), choices, promptsAreOpen(), choose);
}

/**
 * Hide a local hand, as when a card has been played from it.
 * @param {Line} line
 */
export function putAway(line) {
  if (peek?.line === line) peek = null;
}

/**
 * The row of buttons to hold, and the hand that is being looked at.
 * @param {Line[]} lines
 * @param {(line: Line) => Child} hand
 */
export function localHands(lines, hand) {
  if (peek && !lines.includes(peek.line)) peek = null;
  if (!lines.length) return null;
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => event.key === "Escape" && (peek = null);
  return h(
    ".locals",
    { onkeydown },
    h("span.hint", null, t("screens.locals.hold")),
    lines.map((line) => [holdButton(line), peek?.line === line && panel(peek, hand(line))]),
  );
}

/** @param {Line} line */
function holdButton(line) {
  const player = line.view.players[line.view.seat ?? 0];
  const props = {
    key: line.token,
    "data-hold": player.seat,
    "aria-expanded": peek?.line === line,
    onpointerdown: (/** @type {PointerEvent & {currentTarget: Element}} */ event) => {
      event.currentTarget.setPointerCapture(event.pointerId);
      peek = { line, pinned: false };
    },
    // One mouse cannot hold a button and press another, so letting go over the hand keeps it.
    onpointerup: (/** @type {PointerEvent} */ event) => {
      const under = document.elementFromPoint(event.clientX, event.clientY);
      if (!under?.closest(".peek")) return putAway(line);
      peek = { line, pinned: true };
      /** @type {HTMLElement | null} */ (under.closest("[data-pick]"))?.click();
    },
    onpointercancel: () => putAway(line),
    oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
    // A keyboard or a screen reader clicks with no pointer, and cannot hold.
    onclick: (/** @type {MouseEvent} */ event) => {
      if (event.detail === 0) peek = peek?.line === line ? null : { line, pinned: true };
    },
  };
  return h(
    "button.button.hold",
    props,
    seal(player),
    h("span.name", { "aria-hidden": "true" }, player.name),
    h("span.unseen", null, t("screens.locals.hand_of", player)),
  );
}

/**
 * @param {{line: Line, pinned: boolean}} shown
 * @param {Child} hand
 */
function panel({ line, pinned }, hand) {
  const seat = line.view.seat ?? 0;
  const title = t("screens.locals.hand_of", { name: line.name(seat) });
  return h(
    "section.peek",
    { key: `hand ${seat}`, "aria-label": title, vars: colourOf(seat) },
    h(
      "header",
      null,
      icon("eye"),
      h("h2.name", null, title),
      h("span.hint", null, !pinned && t("screens.locals.slide")),
      iconButton("close", t("screens.locals.hide"), () => putAway(line)),
    ),
    hand,
  );
}
