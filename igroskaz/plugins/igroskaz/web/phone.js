// One player's screen. Each part has a fixed place, with whatever is urgent under the thumb.

import {
  actionButton,
  closeSheet,
  iconButton,
  label,
  openSheet,
  wordsForm,
} from "/web/ui/controls.js";
import { h } from "/web/core/dom.js";
import { putAway } from "/web/screens/local_players.js";
import { t, together } from "/web/core/words.js";
import { applaudable, applauseRow } from "./applause.js";
import { applause, emblem } from "./card.js";
import { openEntry } from "./printed/entry.js";
import { hand, pickedScene } from "./hand.js";
import { paceMeter } from "./pace.js";
import { owingScene } from "./printed/status.js";
import { livePrompts, promptScene } from "./prompts.js";
import { haltingScene, passingScene, says, stage } from "./scenes.js";
import { tale } from "./tale.js";

/** @import {Child} from "/web/core/dom.js" */
/** @import {Action, Prompt} from "/web/core/types.js" */
/** @import {Scene} from "./scenes.js" */
/** @import {Line} from "./types.js" */

const PROTESTS = ["dispute", "call", "object"];

/** @param {Line} line */
export function phone(line) {
  const { play, seat } = line.view;
  const prompts = livePrompts(line);
  const scene =
    haltingScene(line) ??
    pickedScene(line, prompts) ??
    promptOrPassing(line, prompts.at(0)) ??
    owingScene(line) ??
    quietScene(line);
  const latest = applaudable(line).at(0);
  const alerted = ["interrupt", "confirm"].includes(scene.props?.["data-prompt"]);
  return h(
    ".seat",
    { class: [seat === play.storyteller && "telling", alerted && "alerted"] },
    h(".holdings", null, hand(line, prompts), ending(line)),
    h(
      ".strip",
      { class: latest && play.ovation?.card.id === latest.id && "called" },
      wordsForm(line, line.offer("say")) ??
        (latest ? applauseRow(line, latest) : h("p.hint", null, t("igroskaz.applause.none"))),
    ),
    stage(line, scene),
    moves(line),
  );
}

/**
 * A challenge is open just when the card can be applauded or disputed, so it shares their scene.
 * @param {Line} line
 * @param {Prompt | undefined} prompt
 * @returns {Scene | null}
 */
function promptOrPassing(line, prompt) {
  const passing = passingScene(line);
  if (!prompt) return passing;
  const shares = passing && ["ovation", "interrupted"].includes(passing.name);
  if (prompt.kind !== "challenge" || !shares) return promptScene(line, prompt);
  const action = line.view.actions.find(({ id }) => id === prompt.action);
  const props = { class: "gold", sure: true, done: () => putAway(line) };
  return { ...passing, text: actionButton(line, action, props) };
}

/** @param {Line} line */
function ending(line) {
  const { ending: own, players, printed } = line.view.play;
  const text = own && (own.text || t("box.ending_on_paper"));
  return h(
    ".own-ending",
    null,
    emblem("ending"),
    h("p", { "data-ending": own?.id }, h("span.hint", null, t("igroskaz.your_ending")), text),
    printed && iconButton("quill", t("box.mend"), () => openEntry(line)),
    applause(players[line.view.seat ?? 0].applause),
  );
}

/**
 * @param {Line} line
 * @returns {Scene}
 */
function quietScene(line) {
  const { play, seat, live, tale: entries } = line.view;
  const finish = line.offer("ending");
  if (finish) {
    const buttons = actionButton(line, finish, {
      class: "primary large",
      done: () => putAway(line),
    });
    return { name: "finish", title: t("igroskaz.scenes.finish"), text: says("finish"), buttons };
  }
  if (seat === play.storyteller) {
    const title = t("igroskaz.scenes.your_turn");
    return { name: "your_turn", title, text: says("your_turn"), buttons: paceMeter(line) };
  }
  const phrases = entries.filter((entry) => entry.type === "phrase").filter((it) => !it.struck);
  const words = live.preview || phrases.at(-1)?.text;
  return {
    name: "listening",
    title: t("igroskaz.telling", { name: line.name(play.storyteller) }),
    text: words
      ? h(".echo", { "aria-hidden": "true" }, h("p.quote", null, words))
      : says("listening"),
  };
}

/**
 * Three places, which keep their meaning while their buttons come and go.
 * @param {Line} line
 */
function moves(line) {
  const telling = line.view.seat === line.view.play.storyteller;
  /** @param {string} type */
  const move = (type) =>
    actionButton(line, line.offer(type), { done: () => putAway(line) }) ??
    h("button.button", { disabled: true }, t(`igroskaz.actions.${type}`));
  /** @type {(name: string, body: () => Child, on: boolean) => Child} */
  const opener = (name, body, on) => {
    const title = () => t(`igroskaz.sheets.${name}`);
    const onclick = () => openSheet(name, title, body);
    return h("button.button", { key: name, "data-open": name, disabled: !on, onclick }, title());
  };
  return h(
    "nav.moves",
    null,
    opener("tale", () => [tale(line), applauseList(line)], true),
    telling
      ? [move("claim_applause"), move("pass")]
      : [
          opener("applause", () => applauseList(line), applaudable(line).length > 0),
          opener("protest", () => protestList(line), protests(line).length > 0),
        ],
  );
}

/** @param {Line} line */
function applauseList(line) {
  // Oldest first: a card that is laid meanwhile joins the end, and moves no other.
  const rows = applaudable(line)
    .reverse()
    .map((card) => applauseRow(line, card));
  const drawn = (/** @type {Element} */ list, /** @type {boolean} */ isNew) =>
    isNew && requestAnimationFrame(() => list.scrollTo(0, list.scrollHeight));
  return rows.length > 0 && h(".applause-list", { drawn }, rows);
}

/** @param {Line} line */
function protests(line) {
  return PROTESTS.flatMap((type) => line.offers(type));
}

/** @param {Line} line */
function protestList(line) {
  const done = () => {
    closeSheet();
    putAway(line);
  };
  const buttons = protests(line).map((action) =>
    actionButton(line, action, { done }, protestWords(line, action)),
  );
  return [h("p.hint", null, t("igroskaz.protests.about")), h(".protests", null, buttons)];
}

/**
 * @param {Line} line
 * @param {Action} action
 */
function protestWords(line, action) {
  const { laid, finale } = line.view.play;
  if (action.type === "dispute") return label(line, action);
  /** @type {string[]} */
  const ids = action.cards ?? [action.card];
  const cards = together(laid.filter(({ id }) => ids.includes(id)).map(({ title }) => title));
  if (action.type === "call") return [t(`igroskaz.flags.${action.flag}`), cards && `: ${cards}`];
  const subject = cards ? "cards" : finale?.ending ? "ending" : "twist";
  return t(`igroskaz.protests.${subject}`, { cards });
}
