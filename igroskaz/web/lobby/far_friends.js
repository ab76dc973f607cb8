// The host's sheet for inviting friends who are far away.

import { h } from "../core/dom.js";
import { toast } from "../core/toasts.js";
import { lookUp, t } from "../core/words.js";
import { actionButton } from "../ui/actions.js";
import { toggle } from "../ui/controls.js";
import { openSheet } from "../ui/sheets.js";
import { hideCode, hidesCode } from "./invitation.js";

/** @import {Connection} from "../core/connection.js" */

/**
 * @param {Connection} table
 * @param {string} [look]
 */
export function farFriendsButton(table, look) {
  const title = () => t("screens.far.title");
  const onclick = () => openSheet("far", title, () => sheet(table));
  const offered = table.offer("far_on") ?? table.offer("far_off");
  return (
    offered && h("button.button", { key: "far", class: look, "data-open": "far", onclick }, title())
  );
}

/** @param {Connection} table */
function sheet(table) {
  const { far, family_filter, invitation_url: link } = table.view;
  /** @type {(name: string, on: boolean) => import("../core/dom.js").Child} */
  const roomSwitch = (name, on) => {
    const action = table.offer(`${name}_${on ? "off" : "on"}`);
    return action && toggle(name, lookUp(`screens.far.${name}`), on, () => table.act(action));
  };
  const renewed = () => toast(t("screens.far.renewed"));
  return [
    h("p", null, t("screens.far.about")),
    roomSwitch("far", far),
    far &&
      link && [
        isLocal(link) && h("p.far-warning", null, t("screens.far.local_link")),
        h(
          ".row",
          null,
          h(
            "button.button.primary",
            { "data-action": "copy", onclick: () => copy(link) },
            t("screens.far.copy"),
          ),
          actionButton(table, table.offer("renew_invitation"), { done: renewed }),
        ),
      ],
    toggle("hide_code", lookUp("screens.far.hide_code"), hidesCode(), () => hideCode(!hidesCode())),
    roomSwitch("filter", family_filter),
  ];
}

/**
 * Whether a link names this laptop by an address that only its own network knows.
 * @param {string} link
 */
function isLocal(link) {
  return /^(localhost$|127\.|10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.|169\.254\.)|\.local$/.test(
    new URL(link).hostname,
  );
}

/**
 * The link is never shown, since the screen may be shared in a call.
 * @param {string} link
 */
async function copy(link) {
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    // A page on plain HTTP has no clipboard API, but may still copy its selection.
    const field = Object.assign(document.createElement("input"), {
      value: link,
      className: "far-link",
    });
    document.querySelector(".sheet")?.append(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    if (!copied) return toast(t("screens.far.not_copied"));
  }
  toast(t("screens.far.copied"));
}
