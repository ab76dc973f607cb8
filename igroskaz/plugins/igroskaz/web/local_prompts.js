// How the table screen shows the prompts of players who have no phone.

import { recall, remember } from "/web/core/local_storage.js";
import { t } from "/web/core/words.js";
import { chooser } from "/web/ui/controls.js";

/** @import {Connection} from "./types.js" */

/** Whether a local player's prompt names them for all to see, or shows only with their hand. */
export function promptsAreOpen() {
  return recall("open-prompts") ?? true;
}

/**
 * @param {Connection[]} locals
 */
export function localPromptsChooser(locals) {
  if (!locals.length) return null;
  /** @type {[boolean, string][]} */
  const choices = [
    [true, t("igroskaz.local_prompts.openly")],
    [false, t("igroskaz.local_prompts.with_hand")],
  ];
  const choose = (/** @type {boolean} */ open) => remember("open-prompts", open);
  return chooser(
    "local_prompts",
    t("igroskaz.local_prompts.title"),
    choices,
    promptsAreOpen(),
    choose,
  );
}
