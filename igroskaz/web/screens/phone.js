// A player's own screen: it takes a seat or returns to it, and frames whatever is played there.

import { PhoneMicrophone } from "../audio/phone_microphone.js";
import { bookButtons, recordingSign } from "../book/storybook.js";
import { oldTalesButton } from "../book/tales.js";
import { Refusal, request, roomPath } from "../core/api.js";
import { Connection } from "../core/connection.js";
import { h, show } from "../core/dom.js";
import { recall, remember } from "../core/local_storage.js";
import { t, useLanguage } from "../core/words.js";
import { playCues } from "../sounds/cues.js";
import { soundChooser } from "../sounds/sounds.js";
import { badge, screensOf, shownPhase } from "../ui/games.js";
import { helpButton } from "../ui/help.js";
import { menuButton } from "../ui/menu.js";
import { nudgeFlash } from "../ui/nudge.js";
import { closeSheet, overlays } from "../ui/sheets.js";
import { stayAwake } from "../ui/wake_lock.js";
import { finale } from "./finale.js";
import { codeForm, connectingPage, nameForm } from "./join.js";
import { pauseOverlay } from "./pause_overlay.js";
import { claimPage, phoneAbilities, standingOf, waitingPage } from "./waiting.js";

const LONG_CHARACTERS = 18; // A longer name is set smaller in the top bar.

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
  const join = async (name, wish = {}) => sit(code, await takeSeat(code, name, wish));
  show(() => nameForm(recall("name"), join, why && t(why)));
}

/**
 * @param {string} code
 * @param {string} name
 * @param {object} wish To watch, or to have a seat back.
 * @returns {Promise<string>} This device's token.
 */
async function takeSeat(code, name, wish) {
  const { token } = await request(`${roomPath(code)}/seats`, { body: { name, ...wish } });
  remember(`seat:${code}`, token);
  remember("name", name);
  return token;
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
  show(() => {
    if (!connection.ready || connection.problem) return connectingPage(connection);
    return connection.view.claiming ? claimPage(connection) : screen(connection, microphone);
  });
}

/**
 * @param {Connection} connection
 * @param {PhoneMicrophone} microphone
 */
function screen(connection, microphone) {
  const { game, players, seat } = connection.view;
  const phase = shownPhase(connection);
  const me = players[seat ?? -1];
  const guest = connection.view.guests.find((each) => each.guest === connection.view.guest);
  const name = (me ?? guest)?.name ?? "";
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
        { role: "status", class: name.length > LONG_CHARACTERS && "long" },
        connection.online ? name : t("screens.offline_short"),
      ),
      microphone.button(),
      helpButton(connection),
      menuButton(connection, () => [
        bookButtons(connection),
        oldTalesButton(connection),
        soundChooser(),
        phoneAbilities(),
        h("p.hint", null, t("screens.menu.room", { code: connection.code })),
      ]),
    ),
    recordingSign(connection),
    microphone.strip(),
    guest && phase !== "lobby" && h("p.notice", null, t(`screens.guest.${standingOf(guest)}`)),
    phase === "lobby" && waitingPage(connection, guest),
    seat === 0 && connection.view.guide && screens?.coach?.(connection, connection.view.guide),
    phase === "playing" && me && h("main.phone-play", null, screens?.phone(connection)),
    phase === "playing" && !me && h(".watching", null, screens?.table(connection, [])),
    phase === "finished" && finale(connection),
    movedOverlay(connection, name, !me && !guest?.waiting && !guest?.queued) ||
      pauseOverlay(connection),
    overlays(),
    nudgeFlash(),
  );
}

/**
 * The table has gone on to another room, and one tap follows it under the same name.
 * @param {Connection} connection
 * @param {string} name
 * @param {boolean} watch
 */
function movedOverlay({ view: { moved_to: code } }, name, watch) {
  if (!code) return null;
  const onclick = async () => {
    remember("name", name);
    // If this is refused, the new room's own page asks for a name and says why.
    if (!recall(`seat:${code}`)) await takeSeat(code, name, { watch }).catch(() => {});
    location.assign(`/${code}`);
  };
  return h(
    "section.break",
    { key: "moved", role: "status" },
    h("h2", null, t("screens.moved.title")),
    h(
      "button.button.gold.large",
      { "data-action": "follow", onclick },
      t("screens.moved.follow", { code }),
    ),
  );
}
