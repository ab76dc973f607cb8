// Loads a game's screens and styles the first time that a room plays it.

import { redraw } from "../core/dom.js";
import { seal } from "./controls.js";

/** @import {GameScreens} from "../core/types.js" */

const RETRY_MS = 2000;

/** @type {Map<string, GameScreens | null>} */
const loaded = new Map();

/**
 * @param {string} game
 * @returns {GameScreens | null} Null while they are loading.
 */
export function screensOf(game) {
  if (!loaded.has(game)) {
    loaded.set(game, null);
    const folder = `/web/games/${encodeURIComponent(game)}`;
    Promise.all([import(`${folder}/screens.js`), stylesheet(`${folder}/screens.css`)]).then(
      ([screens]) => {
        loaded.set(game, screens);
        redraw();
      },
      (problem) => {
        console.error(problem);
        // A browser remembers a failed import for as long as the page lives.
        setTimeout(() => location.reload(), RETRY_MS);
      },
    );
  }
  return loaded.get(game) ?? null;
}

/**
 * The phase to draw: a finished game may go on showing its last round for a while.
 * @param {import("../core/connection.js").Connection} connection
 */
export function shownPhase(connection) {
  const { game, phase } = connection.view;
  return phase === "finished" && screensOf(game)?.delaysFinale?.(connection) ? "playing" : phase;
}

/**
 * A player's badge: the current game's own, or else their seal.
 * @param {import("../core/types.js").View} view
 * @param {import("../core/types.js").Player} player
 */
export function badge(view, player) {
  return screensOf(view.game)?.badge?.(view, player.seat) ?? seal(player);
}

/** @param {string} href */
function stylesheet(href) {
  return new Promise((onload, onerror) => {
    const link = document.createElement("link");
    document.head.append(Object.assign(link, { rel: "stylesheet", href, onload, onerror }));
  });
}
