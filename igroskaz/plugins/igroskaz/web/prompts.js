// The listener's private hints: the words that it heard, and one large button.

import { h } from "/web/core/dom.js";
import { t } from "/web/core/words.js";
import { hideHand } from "/web/screens/local_players.js";
import { actionButton, label } from "/web/ui/actions.js";
import { iconButton } from "/web/ui/controls.js";

/** @import {Prompt} from "/web/core/types.js" */
/** @import {Scene} from "./scenes.js" */
/** @import {Connection} from "./types.js" */

// The applause prompt is a passing scene, so it never covers one of these.
const MOST_URGENT_FIRST = ["confirm", "interrupt", "challenge", "lay", "not_me"];
const FADE_SECONDS = 2;
const BUZZ_MS = [90, 60, 90];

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
  const move = action ? label(connection, action) : "";
  const name = connection.name(connection.view.seat);
  const keys = openly ? ["igroskaz.prompts.openly"] : [`igroskaz.prompts.${kind}`];
  const [before, after] = t("igroskaz.prompts.heard").split("{words}");
  const button = {
    class: "primary large",
    sure: true,
    done: () => hideHand(connection),
    ...(openly && { "data-card": null }),
  };
  return {
    name: `${kind} ${connection.view.seat}`,
    title: t(keys, { card: card ?? move, name }),
    text:
      words && kind !== "challenge"
        ? h("p", null, before, h("q.heard", null, words), after)
        : h("p", null, t([`igroskaz.prompts.why_${kind}`, "igroskaz.prompts.why"])),
    card: openly ? null : connection.view.play.hand.find(({ id }) => id === card_id),
    corner: iconButton("close", t("igroskaz.prompts.wave"), () =>
      known.get(connection)?.set(identity(prompt), { dismissed: true }),
    ),
    buttons: actionButton(
      connection,
      action,
      button,
      kind === "not_me" ? t("igroskaz.prompts.not_mine") : move,
    ),
    props: {
      "data-scene": "prompt",
      "data-prompt": kind,
      "data-card": openly ? null : card_id,
      class: connection.secondsTo(until) <= FADE_SECONDS && "fading",
      drawn: (/** @type {Element} */ _, /** @type {boolean} */ isNew) => {
        if (isNew && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
      },
    },
  };
}
