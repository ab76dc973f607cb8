// A far friend's page. They cannot see the table screen, so their own device shows it too.
//
// A laptop shows the table and the hand side by side, each in a frame. A frame has a viewport of its
// own, so a game's styles lay it out as they would a TV or a phone.

import { Connection } from "../core/connection.js";
import { h, redraw, show } from "../core/dom.js";
import { recall } from "../core/local_storage.js";
import { t, useLanguage } from "../core/words.js";
import { iconButton } from "../ui/controls.js";
import { screensOf, shownPhase } from "../ui/games.js";
import { overlays } from "../ui/sheets.js";
import { finale } from "./finale.js";
import { connectingPage, coverPage } from "./join.js";
import { pauseOverlay } from "./pause_overlay.js";

const WIDE = matchMedia("(min-width: 1000px) and (min-height: 520px)");
const TABLE_PIXELS = { width: 1180, height: 680 }; // A smaller frame shows this much, scaled down.

/** Whether this page should become the two frames. */
export function hasRoomForTable() {
  return window === top && WIDE.matches;
}

/** @param {string} code */
export function showSideBySide(code) {
  WIDE.onchange = () => location.reload();
  const observer = new ResizeObserver(([{ target, contentRect }]) => {
    const { width, height } = contentRect;
    const scale = Math.min(1, width / TABLE_PIXELS.width, height / TABLE_PIXELS.height);
    /** @type {HTMLElement} */ (target).style.setProperty("--scale", String(scale));
  });
  const drawn = (/** @type {Element} */ box, /** @type {boolean} */ isNew) =>
    isNew && observer.observe(box);
  show(() =>
    h(
      "main.far",
      null,
      h(
        ".far-table",
        { drawn },
        h("iframe", { title: t("screens.far.table"), src: `/${code}?table` }),
      ),
      h("iframe.far-hand", { title: t("screens.far.hand"), src: `/${code}?hand` }),
    ),
  );
}

/**
 * The page inside the table's frame.
 * @param {string} code
 */
export function openPublicTable(code) {
  document.documentElement.dataset.screen = "table";
  const table = publicConnection(code, () => top?.location.replace(`/${code}`));
  show(() => {
    if (!table.ready) return connectingPage(table);
    const phase = shownPhase(table);
    if (phase === "lobby") return coverPage(h("p.lead", null, t("screens.far.soon")));
    return h(
      ".table.public",
      { "data-phase": phase, "data-game": table.view.game },
      phase === "playing" ? screensOf(table.view.game)?.table(table, []) : finale(table),
      pauseOverlay(table),
      overlays(),
    );
  });
}

/** On a far friend's phone, one button swaps the hand for the table and back. */
export class TableToggle {
  /** @type {Connection | null} Open only while the table is shown. */
  #table = null;
  #seat;

  /** @param {Connection} seat */
  constructor(seat) {
    this.#seat = seat;
  }

  button() {
    const { players, seat } = this.#seat.view;
    if (!players[seat ?? -1]?.far || window !== top || shownPhase(this.#seat) !== "playing") {
      this.close();
      return null;
    }
    const open = () => (this.#table = publicConnection(this.#seat.code, () => this.close()));
    const button = iconButton(
      "screen",
      t("screens.far.table"),
      this.#table ? () => this.close() : open,
    );
    return { ...button, props: { ...button.props, "aria-pressed": Boolean(this.#table) } };
  }

  /** The public view, while it is shown in place of the hand. */
  get table() {
    return this.#table?.ready && this.#table.view.play ? this.#table : null;
  }

  close() {
    if (!this.#table) return;
    this.#table.close();
    this.#table = null;
    redraw();
  }
}

/**
 * @param {string} code
 * @param {() => void} gone
 */
function publicConnection(code, gone) {
  const changed = (/** @type {{lang: string}} */ { lang }) => useLanguage(lang);
  return new Connection(code, recall(`seat:${code}`), { gone, changed }, { publicView: true });
}
