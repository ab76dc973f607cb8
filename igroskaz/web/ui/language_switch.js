// The buttons that choose this device's language.

import { catalogue } from "../core/api.js";
import { h } from "../core/dom.js";
import { chooseLanguage, language, languageName, t } from "../core/words.js";

export function languageSwitch() {
  return h(
    ".languages",
    { role: "group", "aria-label": t("screens.menu.language") },
    catalogue.languages.map((lang) => {
      const onclick = () => chooseLanguage(lang);
      const props = { key: lang, lang, "aria-pressed": lang === language, onclick };
      return h("button.button.plain", props, languageName(lang));
    }),
  );
}
