// The listener's private hints: the words that it heard, and one large button.

import { actionButton, iconButton, label } from "/web/ui/controls.js";
import { h } from "/web/core/dom.js";
import { putAway } from "/web/screens/local_players.js";
import { t } from "/web/core/words.js";

/** @import {Prompt} from "/web/core/types.js" */
/** @import {Scene} from "./scenes.js" */
/** @import {Line} from "./types.js" */

// The applause prompt is a passing scene, so it never covers one of these.
const MOST_URGENT_FIRST = ["confirm", "interrupt", "challenge", "lay", "not_me"];
const FADE_SECONDS = 2;
const BUZZ_MS = [90, 60, 90];

/** @type {WeakMap<Line, Map<string, {waved: boolean}>>} In the order in which they came. */
const known = new WeakMap();

/** @param {Prompt} prompt */
export function identity({ kind, card_id }) {
  return `${kind} ${card_id}`;
}

/**
 * The prompts that are still worth a glance, the most urgent first. Of two alike the earlier
 * stays in front, or a finger on its way would play the wrong card.
 * @param {Line} line
 */
export function livePrompts(line) {
  const { prompts = [], actions } = line.view;
  const live = prompts.filter(
    (prompt) => line.secondsTo(prompt.until) > 0 && actions.some(({ id }) => id === prompt.action),
  );
  const present = new Map(live.map((prompt) => [identity(prompt), prompt]));
  const seen = new Map([...(known.get(line) ?? [])].filter(([name]) => present.has(name)));
  for (const name of present.keys()) if (!seen.has(name)) seen.set(name, { waved: false });
  known.set(line, seen);
  const shown = [...seen].flatMap(([name, { waved }]) => (waved ? [] : (present.get(name) ?? [])));
  return MOST_URGENT_FIRST.flatMap((kind) => shown.filter((prompt) => prompt.kind === kind));
}

/**
 * @param {Line} line
 * @param {Prompt} prompt
 * @param {boolean} [openly] On the big screen it names the player, and keeps the card secret.
 * @returns {Scene}
 */
export function promptScene(line, prompt, openly = false) {
  const { kind, card, card_id, words, until } = prompt;
  const action = line.view.actions.find(({ id }) => id === prompt.action);
  const move = action ? label(line, action) : "";
  const name = line.name(line.view.seat);
  const keys = openly ? ["igroskaz.prompts.openly"] : [`igroskaz.prompts.${kind}`];
  const [before, after] = t("igroskaz.prompts.heard").split("{words}");
  const button = {
    class: "primary large",
    sure: true,
    done: () => putAway(line),
    ...(openly && { "data-card": null }),
  };
  return {
    name: `${kind} ${line.view.seat}`,
    title: t(keys, { card: card ?? move, name }),
    text:
      words && kind !== "challenge"
        ? h("p", null, before, h("q.heard", null, words), after)
        : h("p", null, t([`igroskaz.prompts.why_${kind}`, "igroskaz.prompts.why"])),
    card: openly ? null : line.view.play.hand.find(({ id }) => id === card_id),
    corner: iconButton("close", t("igroskaz.prompts.wave"), () =>
      known.get(line)?.set(identity(prompt), { waved: true }),
    ),
    buttons: actionButton(
      line,
      action,
      button,
      kind === "not_me" ? t("igroskaz.prompts.not_mine") : move,
    ),
    props: {
      "data-scene": "prompt",
      "data-prompt": kind,
      "data-card": openly ? null : card_id,
      class: line.secondsTo(until) <= FADE_SECONDS && "fading",
      drawn: (/** @type {Element} */ _, /** @type {boolean} */ isNew) => {
        if (isNew && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
      },
    },
  };
}
