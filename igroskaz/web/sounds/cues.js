// Tells the ear what has just happened: with a sound, and in words for a screen reader.

import { screensOf } from "../ui/games.js";
import { play } from "./sounds.js";
import { announce } from "../ui/toasts.js";
import { t, together } from "../core/words.js";

/** @import {Line} from "../core/connection.js" */
/** @import {Cue} from "../core/types.js" */

/** @type {WeakMap<Line, {phase: string, keys: Set<string>}>} */
const given = new WeakMap();

/**
 * Give each cue once. What happened before this page was opened is passed over.
 * @param {Line} line
 */
export function giveCues(line) {
  const { game, phase } = line.view;
  const screens = screensOf(game);
  if (!screens) return;
  const cues = phase === "playing" ? screens.cues(line) : phase === "finished" ? [end(line)] : [];
  const before = given.get(line);
  const keys = before?.phase === phase ? before.keys : new Set();
  const fresh = before ? cues.filter(({ key }) => !keys.has(key)) : [];
  for (const { key } of cues) keys.add(key);
  given.set(line, { phase, keys });
  play([...new Set(fresh.flatMap(({ sound }) => sound ?? []))]);
  for (const { says } of fresh) if (says) announce(says);
}

/**
 * @param {Line} line
 * @returns {Cue}
 */
function end(line) {
  const names = line.view.outcome?.winners.map((seat) => line.name(seat)) ?? [];
  if (!names.length) return { key: "end", says: t("screens.finale.no_winner") };
  const title = t(names.length > 1 ? "screens.finale.winners" : "screens.finale.winner");
  return { key: "end", sound: "win", says: `${title}: ${together(names)}` };
}
