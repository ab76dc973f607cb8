// The listener's private hints: the words that it heard, and one large button.

import { actionButton, iconButton, label } from "../../shell/controls.js";
import { h } from "../../shell/dom.js";
import { putAway } from "../../shell/locals.js";
import { t } from "../../shell/words.js";

/** @import {Prompt} from "../../shell/types.js" */
/** @import {Scene} from "./scenes.js" */
/** @import {Line} from "./types.js" */

// The applause prompt is a passing scene, so it never covers one of these.
const MOST_URGENT_FIRST = ["confirm", "interrupt", "challenge", "lay", "not_me"];
const FADE_SECONDS = 2;
const BUZZ_MS = [90, 60, 90];

/** @type {WeakMap<Line, Set<string>>} */
const waved = new WeakMap();

/** @param {Prompt} prompt */
export function identity({ kind, card_id }) {
  return `${kind} ${card_id}`;
}

/**
 * The prompts that are still worth a glance, the most urgent first.
 * @param {Line} line
 */
export function livePrompts(line) {
  const { prompts = [], actions } = line.view;
  const away = waved.get(line) ?? new Set();
  // Once a prompt has gone, a new mention may bring it back.
  waved.set(line, new Set(prompts.map(identity).filter((name) => away.has(name))));
  return MOST_URGENT_FIRST.flatMap((kind) => prompts.filter((prompt) => prompt.kind === kind))
    .filter((prompt) => !away.has(identity(prompt)) && line.secondsTo(prompt.until) > 0)
    .filter((prompt) => actions.some(({ id }) => id === prompt.action));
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
    done: () => putAway(line),
    ...(openly && { "data-card": null }),
  };
  return {
    name: `${kind} ${line.view.seat}`,
    title: t(keys, { card: card ?? move, name }),
    text: words
      ? h("p", null, before, h("q.heard", null, words), after)
      : h("p", null, t([`igroskaz.prompts.why_${kind}`, "igroskaz.prompts.why"])),
    card: openly ? null : line.view.play.hand.find(({ id }) => id === card_id),
    corner: iconButton("close", t("igroskaz.prompts.wave"), () => waved.get(line)?.add(identity(prompt))),
    buttons: actionButton(line, action, button, kind === "not_me" ? t("igroskaz.prompts.not_mine") : move),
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
