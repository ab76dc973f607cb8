// The listener's private hints: the words that it heard, and one large button.

import { h } from "/web/core/dom.js";
import { t } from "/web/core/words.js";
import { hideHand } from "/web/screens/local_players.js";
import { actionButton, label } from "/web/ui/actions.js";
import { iconButton } from "/web/ui/controls.js";
import { shortName } from "/web/ui/names.js";

/** @import {Prompt} from "/web/core/types.js" */
/** @import {Scene} from "./scenes.js" */
/** @import {Connection} from "./types.js" */

// The applause prompt is a passing scene, so it never covers one of these.
const MOST_URGENT_FIRST = ["confirm", "interrupt", "challenge", "lay"];
const FADE_SECONDS = 2;

/** @type {WeakMap<Connection, Map<string, {dismissed: boolean}>>} In the order in which they came. */
const known = new WeakMap();

/** @param {Prompt} prompt */
export function identity({ kind, card_id }) {
  return `${kind} ${card_id}`;
}

/**
 * The prompts that are still valid, the most urgent first. Of two of one kind the earlier stays
 * first, so that a tap already under way does not play another card.
 * @param {Connection} connection
 */
export function livePrompts(connection) {
  const { prompts = [], actions } = connection.view;
  const live = prompts.filter(
    (prompt) =>
      connection.secondsTo(prompt.until) > 0 && actions.some(({ id }) => id === prompt.action),
  );
  const present = new Map(live.map((prompt) => [identity(prompt), prompt]));
  const seen = new Map([...(known.get(connection) ?? [])].filter(([name]) => present.has(name)));
  for (const name of present.keys()) if (!seen.has(name)) seen.set(name, { dismissed: false });
  known.set(connection, seen);
  const shown = [...seen].flatMap(([name, { dismissed }]) =>
    dismissed ? [] : (present.get(name) ?? []),
  );
  return MOST_URGENT_FIRST.flatMap((kind) => shown.filter((prompt) => prompt.kind === kind));
}

/**
 * @param {Connection} connection
 * @param {Prompt} prompt
 * @param {boolean} [openly] On the big screen it names the player, and keeps the card secret.
 * @returns {Scene}
 */
export function promptScene(connection, prompt, openly = false) {
  const { kind, card, card_id, words, until } = prompt;
  const action = connection.view.actions.find(({ id }) => id === prompt.action);
  const doubted = action?.type === "confirm" && t(`igroskaz.commands.${action.command}`);
  const move = doubted || (action ? label(connection, action) : "");
  const name = shortName(connection.view, connection.view.seat ?? 0);
  const key = `igroskaz.prompts.${openly ? "openly" : doubted ? "meant" : kind}`;
  const [before, after] = t(`igroskaz.prompts.${doubted ? "said" : "heard"}`).split("{words}");
  const button = {
    class: "primary large",
    sure: true,
    done: () => hideHand(connection),
    ...(openly && { "data-card": null }),
  };
  return {
    name: `${kind} ${connection.view.seat}`,
    title: t(key, { card: card ?? move, name }),
    text:
      words && kind !== "challenge"
        ? h("p", null, before, h("q.heard", null, words), after)
        : h("p", null, t([`igroskaz.prompts.why_${kind}`, "igroskaz.prompts.why"])),
    card: openly ? null : connection.view.play.hand.find(({ id }) => id === card_id),
    corner: iconButton("close", t("igroskaz.prompts.wave"), () =>
      known.get(connection)?.set(identity(prompt), { dismissed: true }),
    ),
    buttons: actionButton(connection, action, button, move),
    props: {
      "data-scene": "prompt",
      "data-prompt": kind,
      "data-card": openly ? null : card_id,
      class: connection.secondsTo(until) <= FADE_SECONDS && "fading",
    },
  };
}

/**
 * Takes back the move that was last made on this player's voice. Its place is kept while the
 * microphone listens, so that no other button shifts when it comes.
 * @param {Connection} connection
 */
export function notMeButton(connection) {
  const { prompts = [], play } = connection.view;
  const prompt = prompts.find(({ kind }) => kind === "not_me");
  const action = prompt && connection.secondsTo(prompt.until) > 0 && connection.offer("disown");
  const words = t("igroskaz.prompts.not_mine");
  if (!action) return play.hearing && h("button.button", { key: "not me", disabled: true }, words);
  const move = prompt.card ?? t(`igroskaz.actions.${action.move}`);
  const props = { class: "not-me", "data-prompt": "not_me", "aria-label": `${words}: ${move}` };
  return actionButton(connection, action, { ...props, done: () => hideHand(connection) }, words);
}
