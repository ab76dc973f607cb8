// The "what can I say?" card.

import { iconButton, openSheet } from "./controls.js";
import { h } from "./dom.js";
import { lookUp, t, wordsOf } from "./words.js";

/** @import {Line} from "./line.js" */

const EXAMPLES_SHOWN = 3;

/**
 * @param {Line} line
 * @param {boolean} [worded] Whether there is room for its name.
 */
export function helpButton(line, worded = false) {
  const { game, lang } = line.view;
  /** @type {Record<string, string> | undefined} */
  const meanings = lookUp(`${game}.commands`);
  if (!meanings) return null;
  const title = () => t("screens.help.title");
  const onclick = async () => {
    // The listener knows the room's language, whatever this device shows.
    /** @type {{commands: Record<string, string[]>}} */
    const { commands } = await wordsOf(lang);
    openSheet("help", title, () => [
      h(
        "dl.commands",
        { tabindex: 0 },
        Object.keys(meanings)
          .filter((name) => commands[name])
          .map((name) =>
            h(
              "div",
              { key: name },
              h("dt", null, t(`${game}.commands.${name}`)),
              h(
                "dd",
                { lang },
                commands[name].slice(0, EXAMPLES_SHOWN).map((say) => h("q", null, say)),
              ),
            ),
          ),
      ),
      h("p.hint", null, t("screens.help.note")),
    ]);
  };
  if (!worded) return iconButton("help", title(), onclick);
  return h("button.button.plain", { "data-open": "help", onclick }, title());
}
