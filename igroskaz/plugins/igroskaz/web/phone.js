// One player's screen. Each part has a fixed place, with whatever is urgent under the thumb.

import { h } from "/web/core/dom.js";
import { formatList, t } from "/web/core/words.js";
import { hideHand } from "/web/screens/local_players.js";
import { actionButton, label } from "/web/ui/actions.js";
import { iconButton } from "/web/ui/controls.js";
import { closeSheet, openSheet } from "/web/ui/sheets.js";
import { applaudable, applauseRow } from "./applause.js";
import { applause, emblem } from "./card.js";
import { hand, pickedScene } from "./hand.js";
import { paceMeter } from "./pace.js";
import { openEntry } from "./printed/entry.js";
import { owingScene } from "./printed/status.js";
import { livePrompts, notMeButton, promptScene } from "./prompts.js";
import { haltingScene, passingScene, says, stage } from "./scenes.js";
import { tale, verdictWords } from "./tale.js";
import { narrationForm, sendUnsent } from "./typing.js";

/** @import {Child} from "/web/core/dom.js" */
/** @import {Action, Prompt} from "/web/core/types.js" */
/** @import {Scene} from "./scenes.js" */
/** @import {Connection} from "./types.js" */

const PROTESTS = ["dispute", "call", "object"];

/** @param {Connection} connection */
export function phone(connection) {
  const { play, seat } = connection.view;
  const prompts = livePrompts(connection);
  const scene =
    haltingScene(connection) ??
    pickedScene(connection, prompts) ??
    promptOrPassing(connection, prompts[0]) ??
    owingScene(connection) ??
    quietScene(connection);
  const latest = applaudable(connection)[0];
  const alerted = ["interrupt", "confirm"].includes(scene.props?.["data-prompt"]);
  return h(
    ".seat",
    { class: [seat === play.storyteller && "telling", alerted && "alerted"] },
    h(".holdings", null, hand(connection, prompts), ending(connection)),
    h(
      ".strip",
      { class: latest && play.ovation?.card.id === latest.id && "called" },
      narrationForm(connection) ??
        (latest ? applauseRow(connection, latest) : h("p.hint", null, t("igroskaz.applause.none"))),
    ),
    stage(connection, scene),
    moves(connection),
  );
}

/**
 * A challenge is open just when the card can be applauded or disputed, so it shares their scene.
 * @param {Connection} connection
 * @param {Prompt | undefined} prompt
 * @returns {Scene | null}
 */
function promptOrPassing(connection, prompt) {
  const passing = passingScene(connection);
  if (!prompt) return passing;
  const shares = passing && ["ovation", "interrupted"].includes(passing.name);
  if (prompt.kind !== "challenge" || !shares) return promptScene(connection, prompt);
  const action = connection.view.actions.find(({ id }) => id === prompt.action);
  const props = { class: "gold", sure: true, done: () => hideHand(connection) };
  const text = actionButton(connection, action, props);
  return { ...passing, text, props: { ...passing.props, class: "shared" } };
}

/** @param {Connection} connection */
function ending(connection) {
  const { ending: own, players, printed } = connection.view.play;
  const text = own && (own.text || t("box.ending_on_paper"));
  return h(
    ".own-ending",
    null,
    emblem("ending"),
    h("p", { "data-ending": own?.id }, h("span.hint", null, t("igroskaz.your_ending")), text),
    printed && iconButton("quill", t("box.mend"), () => openEntry(connection)),
    applause(players[connection.view.seat ?? 0].applause),
  );
}

/**
 * @param {Connection} connection
 * @returns {Scene}
 */
function quietScene(connection) {
  const { play, seat, live, tale: entries } = connection.view;
  const finish = connection.offer("ending");
  if (finish) {
    const buttons = actionButton(connection, finish, {
      class: "primary large",
      before: () => sendUnsent(connection),
      done: () => hideHand(connection),
    });
    return { name: "finish", title: t("igroskaz.scenes.finish"), text: says("finish"), buttons };
  }
  const latest = entries
    .filter((entry) => (entry.type === "phrase" ? !entry.struck : entry.type === "vote"))
    .pop();
  const verdict =
    latest?.type === "vote" && !latest.removed && h("p", null, verdictWords(connection, latest));
  if (seat === play.storyteller) {
    const [title, text] = [t("igroskaz.scenes.your_turn"), verdict || says("your_turn")];
    return { name: "your_turn", title, text, buttons: paceMeter(connection) };
  }
  const words = live.preview || (!verdict && play.pace.phrases.slice(-1)[0]?.text);
  return {
    name: "listening",
    title: t("igroskaz.telling", { name: connection.name(play.storyteller) }),
    text: words
      ? h(".echo", { "aria-hidden": "true", "data-excerpt": true }, h("p.quote", null, words))
      : verdict || says("listening"),
  };
}

/**
 * Fixed slots, so that no button shifts when another is disabled.
 * @param {Connection} connection
 */
function moves(connection) {
  const telling = connection.view.seat === connection.view.play.storyteller;
  /** @param {string} type */
  const move = (type) =>
    actionButton(connection, connection.offer(type), {
      before: () => sendUnsent(connection),
      done: () => hideHand(connection),
    }) ?? h("button.button", { disabled: true }, t(`igroskaz.actions.${type}`));
  /** @type {(name: string, body: () => Child, on: boolean) => Child} */
  const opener = (name, body, on) => {
    const title = () => t(`igroskaz.sheets.${name}`);
    const onclick = () => openSheet(name, title, body);
    return h("button.button", { key: name, "data-open": name, disabled: !on, onclick }, title());
  };
  return h(
    "nav.moves",
    null,
    opener("tale", () => [tale(connection), applauseList(connection)], true),
    telling
      ? [move("claim_applause"), move("pass")]
      : [
          opener("applause", () => applauseList(connection), applaudable(connection).length > 0),
          opener("protest", () => protestList(connection), protests(connection).length > 0),
        ],
    notMeButton(connection),
  );
}

/** @param {Connection} connection */
function applauseList(connection) {
  // Oldest first: a card that is laid meanwhile joins the end, and moves no other.
  const rows = applaudable(connection)
    .reverse()
    .map((card) => applauseRow(connection, card));
  const drawn = (/** @type {Element} */ list, /** @type {boolean} */ isNew) =>
    isNew && requestAnimationFrame(() => list.scrollTo(0, list.scrollHeight));
  return rows.length > 0 && h(".applause-list", { drawn }, rows);
}

/** @param {Connection} connection */
function protests(connection) {
  return PROTESTS.flatMap((type) => connection.offers(type));
}

/** @param {Connection} connection */
function protestList(connection) {
  const done = () => {
    closeSheet();
    hideHand(connection);
  };
  const buttons = protests(connection).map((action) =>
    actionButton(connection, action, { done }, protestWords(connection, action)),
  );
  return [h("p.hint", null, t("igroskaz.protests.about")), h(".protests", null, buttons)];
}

/**
 * @param {Connection} connection
 * @param {Action} action
 */
function protestWords(connection, action) {
  const { laid, finale } = connection.view.play;
  if (action.type === "dispute") return label(connection, action);
  /** @type {string[]} */
  const ids = action.cards ?? [action.card];
  const cards = formatList(laid.filter(({ id }) => ids.includes(id)).map(({ title }) => title));
  if (action.type === "call") return [t(`igroskaz.flags.${action.flag}`), cards && `: ${cards}`];
  const subject = cards ? "cards" : finale?.ending ? "ending" : "twist";
  return t(`igroskaz.protests.${subject}`, { cards });
}
