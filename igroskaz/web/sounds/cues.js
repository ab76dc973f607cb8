// Plays a sound for each new event, and describes it to screen readers.

import { announce } from "../core/toasts.js";
import { formatList, t } from "../core/words.js";
import { screensOf, shownPhase } from "../ui/games.js";
import { nudge } from "../ui/nudge.js";
import { play } from "./sounds.js";

/** @import {Connection} from "../core/connection.js" */
/** @import {Cue} from "../core/types.js" */

/** @type {WeakMap<Connection, {phase: string, keys: Set<string>}>} */
const given = new WeakMap();

/**
 * Play each cue once. Those from before this page was opened are skipped.
 * @param {Connection} connection
 */
export function playCues(connection) {
  const { game } = connection.view;
  const phase = shownPhase(connection);
  const screens = screensOf(game);
  if (!screens) return;
  const playing = phase === "playing" && screens.cues?.(connection);
  const cues = playing || (phase === "finished" ? [end(connection)] : []);
  const before = given.get(connection);
  const keys = before?.phase === phase ? before.keys : new Set();
  const fresh = before ? cues.filter(({ key }) => !keys.has(key)) : [];
  for (const { key } of cues) keys.add(key);
  given.set(connection, { phase, keys });
  play([...new Set(fresh.flatMap(({ sound }) => sound ?? []))]);
  if (connection.view.role === "seat" && fresh.some((cue) => cue.nudge)) nudge();
  for (const { says } of fresh) if (says) announce(says);
}

/**
 * @param {Connection} connection
 * @returns {Cue}
 */
function end(connection) {
  const names = connection.view.outcome?.winners.map((seat) => connection.name(seat)) ?? [];
  if (!names.length) return { key: "end", says: t("screens.finale.no_winner") };
  const title = t(names.length > 1 ? "screens.finale.winners" : "screens.finale.winner");
  return { key: "end", sound: "win", says: `${title}: ${formatList(names)}` };
}
