// The list of old tales: of every room for the host, and of their own room for a guest.

import { request, roomPath } from "../core/api.js";
import { h } from "../core/dom.js";
import { recall } from "../core/local_storage.js";
import { errorText, toast } from "../core/toasts.js";
import { formatList, language, t } from "../core/words.js";
import { openSheet } from "../ui/sheets.js";
import { openBook } from "./storybook.js";

/** @import {Connection} from "../core/connection.js" */

/** @typedef {{code: string, tale: number, title: string, names: string[], told: number, token?: string}} TaleSummary */

/** @param {Connection} connection */
export function oldTalesButton(connection) {
  const title = () => t("screens.book.shelf");
  const onclick = async () => {
    try {
      const { tales } = await (connection.view.role === "table"
        ? request("/tales", { token: recall("host-key") })
        : request(`${roomPath(connection.code)}/tales`, { token: connection.token }));
      openSheet("tales", title, () => list(connection, tales));
    } catch (problem) {
      toast(errorText(problem));
    }
  };
  return h("button.button", { key: "tales", "data-open": "tales", onclick }, title());
}

/**
 * @param {Connection} connection
 * @param {TaleSummary[]} tales
 */
function list(connection, tales) {
  if (!tales.length) return h("p.lead", null, t("screens.book.empty_shelf"));
  return h(
    "ul.tales",
    null,
    tales.map(({ code, tale, title, names, told, token = connection.token }) =>
      h(
        "li",
        { key: `${code} ${tale}` },
        h(
          "button.spine",
          { "data-tale": tale, onclick: () => openBook(connection, { code, token, tale }) },
          h("strong", null, title),
          h("span", null, formatList(names)),
          h(
            "small",
            null,
            new Date(told * 1000).toLocaleDateString(language, { dateStyle: "long" }),
          ),
        ),
      ),
    ),
  );
}
