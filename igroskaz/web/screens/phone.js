// A player's own screen: it takes a seat or returns to it, and frames whatever is played there.

import { PhoneMicrophone } from "../audio/phone_microphone.js";
import { bookButtons, recordingSign } from "../book/storybook.js";
import { oldTalesButton } from "../book/tales.js";
import { Refusal, request, roomPath } from "../core/api.js";
import { Connection } from "../core/connection.js";
import { h, show } from "../core/dom.js";
import { recall, remember } from "../core/local_storage.js";
import { lookUp, t, useLanguage } from "../core/words.js";
import { playCues } from "../sounds/cues.js";
import { soundChooser } from "../sounds/sounds.js";
import { badge, screensOf } from "../ui/games.js";
import { helpButton, ruleList } from "../ui/help.js";
import { menuButton } from "../ui/menu.js";
import { nudgeFlash } from "../ui/nudge.js";
import { closeSheet, overlays } from "../ui/sheets.js";
import { hasWakeLock, stayAwake } from "../ui/wake_lock.js";
import { finale } from "./finale.js";
import { codeForm, nameForm } from "./join.js";
import { pauseOverlay } from "./pause_overlay.js";

/** @param {string} code */
export async function openPhone(code) {
  const token = recall(`seat:${code}`);
  if (token) sit(code, token);
  else await askName(code);
}

/**
 * @param {string} code
 * @param {string} [why] The word key of the reason why the name is asked again.
 */
async function askName(code, why) {
  try {
    await useLanguage((await request(roomPath(code))).lang);
  } catch (problem) {
    if (!(problem instanceof Refusal)) throw problem;
    return show(() => codeForm(problem.message));
  }
  /** @param {string} name */
  const join = async (name, wish = {}) => {
    const { token } = await request(`${roomPath(code)}/seats`, { body: { name, ...wish } });
    remember(`seat:${code}`, token);
    remember("name", name);
    sit(code, token);
  };
  show(() => nameForm(recall("name"), join, why && t(why)));
}

/**
 * @param {string} code
 * @param {string} token
 */
function sit(code, token) {
  const gone = () => {
    connection.close();
    microphone.close();
    remember(`seat:${code}`, null);
    closeSheet();
    askName(code, "screens.join.unseated").catch(() => location.reload());
  };
  const connection = new Connection(code, token, {
    gone,
    changed: ({ lang, players, seat }) => {
      if (players[seat ?? -1]?.left) return gone();
      useLanguage(lang);
      microphone.follow();
    },
  });
  const microphone = new PhoneMicrophone(connection);
  stayAwake();
  show(() => (connection.ready ? screen(connection, microphone) : null));
}

/**
 * @param {Connection} connection
 * @param {PhoneMicrophone} microphone
 */
function screen(connection, microphone) {
  const { phase, game, players, seat } = connection.view;
  const me = players[seat ?? -1];
  const guest = connection.view.guests.find((each) => each.guest === connection.view.guest);
  const screens = screensOf(game);
  playCues(connection);
  return h(
    ".phone",
    { "data-phase": phase, "data-game": game },
    h(
      "header.bar",
      null,
      me && badge(connection.view, me),
      h(
        "span.name",
        { role: "status" },
        connection.online ? (me ?? guest)?.name : t("screens.offline_short"),
      ),
      microphone.button(),
      helpButton(connection),
      menuButton(connection, () => [
        bookButtons(connection),
        oldTalesButton(connection),
        soundChooser(),
        h("p.hint", null, t("screens.menu.room", { code: connection.code })),
      ]),
    ),
    recordingSign(connection),
    microphone.strip(),
    guest && h("p.notice", null, t(`screens.guest.${standingOf(guest)}`)),
    phase === "lobby" && waiting(connection),
    seat === 0 && connection.view.guide && screens?.coach?.(connection, connection.view.guide),
    phase === "playing" && me && h("main.phone-play", null, screens?.phone(connection)),
    phase === "playing" && !me && h(".watching", null, screens?.table(connection, [])),
    phase === "finished" && finale(connection),
    pauseOverlay(connection),
    overlays(),
    nudgeFlash(),
  );
}

/** @param {import("../core/types.js").Guest} guest */
function standingOf({ returning, waiting }) {
  if (returning) return "returning";
  return waiting ? "waiting" : "watching";
}

/** @param {Connection} connection */
function waiting({ view }) {
  return h(
    "main.leaf.waiting",
    { tabindex: 0 },
    h("h1.heading", null, t("screens.waiting.title")),
    h("p.lead", null, t("screens.waiting.soon")),
    h(
      "ul.player-list.crowd",
      null,
      view.players
        .filter((player) => !player.left)
        .map((player) =>
          h("li", { key: player.name }, badge(view, player), h("span.name", null, player.name)),
        ),
    ),
    h("h2.heading", null, t(`${view.game}.title`)),
    ruleList(lookUp(`${view.game}.rules`) ?? []),
    !hasWakeLock() && h("p.hint", { "data-auto-lock": true }, t("screens.waiting.auto_lock")),
  );
}
