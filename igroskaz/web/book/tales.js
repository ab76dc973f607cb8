// The shelf of old tales: of every room for the host, and of their own room for a guest.

import { request, roomPath } from "../core/api.js";
import { openSheet } from "../ui/controls.js";
import { h } from "../core/dom.js";
import { recall } from "../core/local_storage.js";
import { openBook } from "./storybook.js";
import { reason, toast } from "../ui/toasts.js";
import { language, t, together } from "../core/words.js";

/** @import {Line} from "../core/connection.js" */

/** @typedef {{code: string, tale: number, title: string, names: string[], told: number, token?: string}} Spine */

/** @param {Line} line */
export function shelfButton(line) {
  const title = () => t("screens.book.shelf");
  const onclick = async () => {
    try {
      const { tales } = await (line.view.role === "table"
        ? request("/tales", { token: recall("host-key") })
        : request(`${roomPath(line.code)}/tales`, { token: line.token }));
      openSheet("tales", title, () => shelf(line, tales));
    } catch (problem) {
      toast(reason(problem));
    }
  };
  return h("button.button", { key: "tales", "data-open": "tales", onclick }, title());
}

/**
 * @param {Line} line
 * @param {Spine[]} tales
 */
function shelf(line, tales) {
  if (!tales.length) return h("p.lead", null, t("screens.book.empty_shelf"));
  return h(
    "ul.tales",
    null,
    tales.map(({ code, tale, title, names, told, token = line.token }) =>
      h(
        "li",
        { key: `${code} ${tale}` },
        h(
          "button.spine",
          { "data-tale": tale, onclick: () => openBook(line, { code, token, tale }) },
          h("strong", null, title),
          h("span", null, together(names)),
          h("small", null, new Date(told * 1000).toLocaleDateString(language, { dateStyle: "long" })),
        ),
      ),
    ),
  );
}
