// What a screen puts away when the game moves on to another stage.

import { redraw } from "/web/core/dom.js";
import { hideHand } from "/web/screens/local_players.js";
import { closeSheetNamed } from "/web/ui/sheets.js";

/** @import {Connection} from "./types.js" */

/** @type {WeakMap<Element, string>} The round and stage that each screen showed last. */
const shown = new WeakMap();

/**
 * The props of a screen's root. A new stage closes the sheets with the former stage's pictures, and
 * a hand that is open on the shared screen, before its new pictures are painted.
 * @param {Connection} connection
 */
export function stageProps(connection) {
  const { round, stage } = connection.view.play;
  /** @param {Element} root */
  const drawn = (root) => {
    const [before, now] = [shown.get(root), `${round} ${stage}`];
    shown.set(root, now);
    if (!before || before === now) return;
    closeSheetNamed("closer");
    closeSheetNamed("reveal");
    hideHand(connection);
    redraw();
  };
  return { "data-stage": stage, "data-round": round, measured: true, drawn };
}
