// What a phone shows before it plays: the lobby, what the phone can do, and a claim to a seat.

import { phoneVoiceLine, voiceBadge } from "../audio/voices.js";
import { h } from "../core/dom.js";
import { lookUp, t } from "../core/words.js";
import { actionButton } from "../ui/actions.js";
import { chooser } from "../ui/controls.js";
import { ruleList } from "../ui/help.js";
import { canVibrate, nudge } from "../ui/nudge.js";
import { overlays } from "../ui/sheets.js";
import { costsMusic, hasWakeLock, preferLitScreen, prefersLitScreen } from "../ui/wake_lock.js";
import { coverPage } from "./join.js";

/** @import {Connection} from "../core/connection.js" */
/** @import {Guest} from "../core/types.js" */

/**
 * @param {Connection} connection
 * @param {Guest} [guest] This device, if it has no seat.
 */
export function waitingPage(connection, guest) {
  const { view } = connection;
  const standing = guest && standingOf(guest);
  const players = view.players
    .filter(({ left }) => !left)
    .map((player) =>
      h(
        "li",
        { key: player.name, class: player.away && "absent" },
        voiceBadge(view, player),
        h("span.name", null, player.name),
      ),
    );
  return h(
    "main.leaf.waiting",
    { tabindex: 0 },
    h(
      "h1.heading",
      null,
      t(
        standing
          ? `screens.waiting.${standing === "watching" ? standing : "no_seat"}`
          : "screens.waiting.title",
      ),
    ),
    h(
      "p.lead",
      null,
      t(
        standing
          ? `screens.guest.${standing}`
          : view.players[view.seat ?? -1]?.far
            ? "screens.far.soon"
            : "screens.waiting.soon",
      ),
    ),
    phoneVoiceLine(view),
    actionButton(connection, connection.offer("sit"), { class: "primary" }),
    h("ul.player-list.crowd", null, players),
    !guest && phoneAbilities(),
    h("h2.heading", null, t(`${view.game}.title`)),
    ruleList(lookUp(`${view.game}.rules`) ?? []),
  );
}

/** @param {Guest} guest */
export function standingOf({ waiting, queued }) {
  if (queued) return "queued";
  return waiting ? "waiting" : "watching";
}

/** How this phone will call its owner, and whether its screen stays lit. */
export function phoneAbilities() {
  /** @type {[boolean, string][]} */
  const choices = [
    [false, t("screens.abilities.keep_music")],
    [true, t("screens.abilities.keep_lit")],
  ];
  return h(
    "section.abilities",
    null,
    h("p", null, t(canVibrate() ? "screens.abilities.vibrates" : "screens.abilities.flashes")),
    h("button.button", { "data-action": "try_nudge", onclick: nudge }, t("screens.abilities.try")),
    hasWakeLock()
      ? h("p.hint", null, t("screens.abilities.stays_lit"))
      : h("p.hint", { "data-auto-lock": true }, t("screens.abilities.auto_lock")),
    costsMusic() &&
      chooser(
        "lit_screen",
        t("screens.abilities.screen"),
        choices,
        prefersLitScreen(),
        preferLitScreen,
      ),
  );
}

/**
 * Someone who asks to come in, or for their seat back, sees nothing of the room until the table agrees.
 * @param {Connection} connection
 */
export function claimPage(connection) {
  const withdraw = { sure: true };
  return [
    coverPage(
      h(
        "p.lead",
        { role: "status" },
        t(connection.view.guests[0]?.returning ? "screens.claim.ask" : "screens.claim.knock"),
      ),
      h(
        "p.claim-number",
        { "data-claim": true },
        t("screens.claim.number", { number: connection.view.guest }),
      ),
      actionButton(connection, connection.offer("leave"), withdraw, t("screens.cancel")),
    ),
    overlays(),
  ];
}
