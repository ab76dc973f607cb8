// The table as a referee: it shows in large captions, and says aloud, whose turn it is, what a vote
// is about and how it ended. It also celebrates applause.

import { announce } from "/web/audio/announcements.js";
import { h, icon, redraw } from "/web/core/dom.js";
import { formatList, language, t } from "/web/core/words.js";
import { soundsOn } from "/web/sounds/sounds.js";
import { seal } from "/web/ui/controls.js";
import { emblem } from "../card.js";
import { subjectOf } from "../scenes.js";
import { verdictWords } from "../tale.js";

/** @import {Connection, Entry, Gift} from "../types.js" */
/** @typedef {{key: string, text: string}} Announcement */

const CAPTION_MS = 6000; // An announcement that finds no silence in this time is not spoken.
const PAUSE_MS = 900; // A shorter silence is a breath, and the player has not finished.
const RETRY_MS = 200;
const GIFT_SECONDS = 4;
const GIFTS_AT_ONCE = 3;
const STARS = 6;

/** @type {{seen: Set<string>, shown: Announcement[], hide: number, wait: number} | null} */
let state = null;

/**
 * The captions and gifts that lie over the top of the tale.
 * @param {Connection} table
 */
export function captions(table) {
  const shown = follow(table).map(({ key, text }) => h("span", { key }, text, " "));
  const gifts = (table.view.live.referee.gifts ?? [])
    .filter(({ at }) => table.secondsTo(at + GIFT_SECONDS) > 0)
    .slice(-GIFTS_AT_ONCE);
  // Screen readers get the same from the cues.
  return h(
    ".captions",
    { "aria-hidden": "true" },
    shown.length > 0 && h("p.caption", null, shown),
    h(
      ".gifts",
      null,
      gifts.map((gift) => giftShow(table, gift)),
    ),
  );
}

/**
 * Announce what is new since the last view. What happened before the page opened is passed over.
 * @param {Connection} table
 */
function follow(table) {
  const all = announcements(table);
  const justBegun = table.view.tale.length <= 1;
  const seen = state?.seen ?? new Set(justBegun ? [] : all.map(({ key }) => key));
  const now = (state ??= { seen, shown: [], hide: 0, wait: 0 });
  const fresh = all.filter(({ key }) => !seen.has(key));
  now.seen = new Set(all.map(({ key }) => key));
  if (!fresh.length) return now.shown;
  now.shown = fresh.slice(-2);
  clearTimeout(now.hide);
  clearTimeout(now.wait);
  now.hide = setTimeout(() => {
    clearTimeout(now.wait);
    now.shown = [];
    redraw();
  }, CAPTION_MS);
  const sayInAPause = () => {
    if (performance.now() - table.lastVoiceMs < PAUSE_MS)
      now.wait = setTimeout(sayInAPause, RETRY_MS);
    else say(table, now.shown.map(({ text }) => text).join(" "));
  };
  sayInAPause();
  return now.shown;
}

/** The game is over, and the next one numbers its events anew. */
export function resetAnnouncer() {
  clearTimeout(state?.hide);
  clearTimeout(state?.wait);
  state = null;
}

/**
 * @param {Connection} table
 * @param {string} text
 */
function say(table, text) {
  const { role, options, paused } = table.view;
  if (role === "table" && options.announcer && !paused && soundsOn())
    announce(table, text, language);
}

/**
 * @param {Connection} table
 * @returns {Announcement[]}
 */
function announcements(table) {
  const { tale, play } = table.view;
  const past = tale.flatMap((entry) => {
    const text = wordsFor(table, entry);
    return text ? [{ key: entry.key, text }] : [];
  });
  const { contest } = play;
  if (!contest) return past;
  const { kind, stage, by, against, questions } = contest;
  const cards = formatList(questions.flatMap(({ card }) => card?.title ?? []));
  const values = { by: table.name(by), against: table.name(against), cards };
  const text = t(`igroskaz.announce.${stage === "vote" ? subjectOf(contest) : stage}`, values);
  return [...past, { key: `${kind} ${stage}`, text }];
}

/**
 * @param {Connection} table
 * @param {Entry} entry
 */
function wordsFor(table, entry) {
  if (entry.type === "vote" && !entry.removed) return `${verdictWords(table, entry)}.`;
  if (entry.type === "ending" && !entry.removed) return t("igroskaz.announce.ending");
  if (entry.type !== "turn" || entry.seat === undefined) return null;
  const goesOn = ["dispute", "undo"].includes(entry.reason);
  const key = entry.reason === "interrupt" ? "interrupt" : goesOn ? "resume" : "turn";
  return t(`igroskaz.announce.${key}`, { name: table.name(entry.seat) });
}

/**
 * @param {Connection} table
 * @param {Gift} gift
 */
function giftShow(table, { giver, seat, amount, at }) {
  const { players } = table.view;
  const stars = Array.from({ length: STARS }, (_, n) =>
    h("span.gift-star", { vars: { n } }, icon("star")),
  );
  return h(
    "p.gift",
    { key: `${giver} ${at}`, "data-giver": giver },
    seal(players[giver]),
    h("span", null, table.name(giver)),
    Array.from({ length: amount }, () => emblem("applause")),
    h("b", null, `+${amount}`),
    seal(players[seat]),
    stars,
  );
}
