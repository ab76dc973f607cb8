// Players with no phone. The table page holds their seats, and shows a hand while its button is held.

import { recorderOf } from "../audio/recorder.js";
import { request, roomPath } from "../core/api.js";
import { Connection } from "../core/connection.js";
import { h, icon, redraw } from "../core/dom.js";
import { errorText, toast } from "../core/toasts.js";
import { t } from "../core/words.js";
import { colourOf, iconButton, seal } from "../ui/controls.js";
import { shortName } from "../ui/names.js";

/** @import {Child} from "../core/dom.js" */

const CROWD = 4; // With more buttons than this, the hint beside them is narrower.

/** @type {{connection: Connection, pinned: boolean} | null} */
let peek = null;

export class LocalPlayers {
  /** @type {Connection[]} */
  #connections = [];
  #code;
  #token;
  #fetching = false;

  /** @param {{code: string, token: string}} room The table's. */
  constructor({ code, token }) {
    this.#code = code;
    this.#token = token;
  }

  /**
   * Connect to the room's local seats, which may have been made on another day or in another browser.
   * @param {import("../core/types.js").View} view
   */
  async follow({ players }) {
    const known = this.#connections.map(({ view }) => view?.seat);
    const missing = players.some(
      ({ seat, local, left }) => local && !left && !known.includes(seat),
    );
    if (!missing || this.#fetching) return;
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

  get connections() {
    return this.#connections.filter(({ ready, view }) => {
      const player = ready ? view.players[view.seat ?? -1] : null;
      return ready && !player?.left && !player?.bot;
    });
  }

  /** @param {string} name */
  async join(name) {
    try {
      const body = { name, local: true };
      // With the table's token, this works in a locked room too.
      this.#open(
        (await request(`${roomPath(this.#code)}/seats`, { token: this.#token, body })).token,
      );
      return true;
    } catch (problem) {
      toast(errorText(problem));
      return false;
    }
  }

  /** @param {string} token */
  #open(token) {
    if (this.#connections.some((connection) => connection.token === token)) return;
    const gone = () => {
      connection.close();
      recorderOf(connection).want(false);
      this.#connections = this.#connections.filter((other) => other !== connection);
      redraw();
    };
    /** @type {Connection} */
    const connection = new Connection(this.#code, token, {
      gone,
      changed: ({ dictating, players, seat }) => {
        const backOnPhone = seat !== null && !players[seat].local;
        if (backOnPhone) gone();
        else recorderOf(connection).want(dictating);
      },
    });
    this.#connections.push(connection);
  }
}

/**
 * Hide a local hand, as when a card has been played from it.
 * @param {Connection} connection
 */
export function hideHand(connection) {
  if (peek?.connection === connection) peek = null;
}

/**
 * The row of buttons to hold, and the hand that is being looked at.
 * @param {Connection[]} connections
 * @param {(connection: Connection) => Child} hand
 */
export function localHands(connections, hand) {
  if (peek && !connections.includes(peek.connection)) peek = null;
  if (!connections.length) return null;
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => event.key === "Escape" && (peek = null);
  return h(
    ".locals",
    { onkeydown, class: connections.length > CROWD && "crowd" },
    h("span.hint", null, t("screens.locals.hold")),
    connections.map((connection) => [
      holdButton(connection),
      peek?.connection === connection && panel(peek, hand(connection)),
    ]),
  );
}

/** @param {Connection} connection */
function holdButton(connection) {
  const player = connection.view.players[connection.view.seat ?? 0];
  const props = {
    key: connection.token,
    vars: colourOf(player.seat),
    "data-hold": player.seat,
    "aria-expanded": peek?.connection === connection,
    onpointerdown: (/** @type {PointerEvent & {currentTarget: Element}} */ event) => {
      event.currentTarget.setPointerCapture(event.pointerId);
      peek = { connection, pinned: false };
    },
    // A mouse cannot hold one button and press another, so releasing over the hand keeps it open.
    onpointerup: (/** @type {PointerEvent} */ event) => {
      const under = document.elementFromPoint(event.clientX, event.clientY);
      if (!under?.closest(".peek")) return hideHand(connection);
      peek = { connection, pinned: true };
      /** @type {HTMLElement | null} */ (under.closest("[data-pick]"))?.click();
    },
    onpointercancel: () => hideHand(connection),
    oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
    // A keyboard or a screen reader clicks with no pointer, and cannot hold.
    onclick: (/** @type {MouseEvent} */ event) => {
      if (event.detail === 0)
        peek = peek?.connection === connection ? null : { connection, pinned: true };
    },
  };
  return h(
    "button.button.hold",
    props,
    seal(player),
    h("span.name", { "aria-hidden": "true" }, shortName(connection.view, player.seat)),
    h("span.visually-hidden", null, t("screens.locals.hand_of", player)),
  );
}

/**
 * @param {{connection: Connection, pinned: boolean}} shown
 * @param {Child} hand
 */
function panel({ connection, pinned }, hand) {
  const seat = connection.view.seat ?? 0;
  const title = t("screens.locals.hand_of", { name: connection.name(seat) });
  return h(
    "section.peek",
    { key: `hand ${seat}`, "aria-label": title, vars: colourOf(seat) },
    h(
      "header",
      null,
      icon("eye"),
      h("h2.name", null, title),
      h("span.hint", null, !pinned && t("screens.locals.slide")),
      iconButton("close", t("screens.locals.hide"), () => hideHand(connection)),
    ),
    hand,
  );
}
