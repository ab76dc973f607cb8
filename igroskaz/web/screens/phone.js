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
import { toggle } from "../ui/controls.js";
import { badge, screensOf, shownPhase } from "../ui/games.js";
import { helpButton } from "../ui/help.js";
import { menuButton } from "../ui/menu.js";
import { nudgeFlash } from "../ui/nudge.js";
import { closeSheet, overlays } from "../ui/sheets.js";
import { stayAwake } from "../ui/wake_lock.js";
import { hasRoomForTable, showSideBySide, TableToggle } from "./far.js";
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
  /** @type {{lang: string, far: boolean}} */
  let room;
  try {
    room = await request(roomPath(code));
  } catch (problem) {
    if (!(problem instanceof Refusal)) throw problem;
    return show(() => codeForm(problem.message));
  }
  await useLanguage(room.lang);
  const invitation = new URLSearchParams(location.hash.slice(1)).get("invite");
  // The link is sent to far friends, while those in the room scan the code.
  let far = room.far && invitation !== null;
  /** @param {string} name */
  const join = async (name, wish = {}) => {
    const entry = room.far && { far, ...(invitation && { invitation }) };
    const token = await takeSeat(code, name, { ...entry, ...wish });
    history.replaceState(null, "", location.pathname + location.search);
    sit(code, token);
  };
  const farSwitch = () =>
    room.far && toggle("far", lookUp("screens.far.me"), far, () => (far = !far));
  show(() => nameForm(recall("name"), join, why && t(why), farSwitch()));
}

/**
 * @param {string} code
 * @param {string} name
 * @param {object} wish Such as to watch, or to have a seat back.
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
  const close = () => {
    connection.close();
    microphone.close();
    tableToggle.close();
  };
  const gone = () => {
    close();
    remember(`seat:${code}`, null);
    closeSheet();
    askName(code, "screens.join.unseated").catch(() => location.reload());
  };
  const connection = new Connection(code, token, {
    gone,
    changed: ({ lang, players, seat }) => {
      if (players[seat ?? -1]?.left) return gone();
      useLanguage(lang);
      if (players[seat ?? -1]?.far && hasRoomForTable()) {
        close();
        return showSideBySide(code);
      }
      // This is the frame of the hand, and its player has said that they are not far after all.
      if (window !== top && seat !== null && !players[seat].far) top?.location.reload();
      microphone.follow();
    },
  });
  const microphone = new PhoneMicrophone(connection);
  const tableToggle = new TableToggle(connection);
  stayAwake();
  show(() => {
    if (!connection.ready || connection.problem) return connectingPage(connection);
    return connection.view.claiming
      ? claimPage(connection)
      : screen(connection, microphone, tableToggle);
  });
}

/**
 * @param {Connection} connection
 * @param {PhoneMicrophone} microphone
 * @param {TableToggle} tableToggle
 */
function screen(connection, microphone, tableToggle) {
  const { game, players, seat } = connection.view;
  const phase = shownPhase(connection);
  const me = players[seat ?? -1];
  const guest = connection.view.guests.find((each) => each.guest === connection.view.guest);
  const name = (me ?? guest)?.name ?? "";
  const screens = screensOf(game);
  const tableButton = tableToggle.button();
  const table = me ? tableToggle.table : connection;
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
      tableButton,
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
    phase === "playing" && !table && h("main.phone-play", null, screens?.phone(connection)),
    phase === "playing" && table && h(".watching", null, screens?.table(table, [])),
    phase === "finished" && finale(connection),
    movedOverlay(connection, name, {
      watch: !me && !guest?.waiting && !guest?.queued,
      ...(me?.far && { far: true }),
    }) || pauseOverlay(connection),
    overlays(),
    nudgeFlash(),
  );
}

/**
 * The table has gone on to another room, and one tap follows it under the same name.
 * @param {Connection} connection
 * @param {string} name
 * @param {object} wish
 */
function movedOverlay({ view: { moved_to: code } }, name, wish) {
  if (!code) return null;
  const onclick = async () => {
    remember("name", name);
    // If this is refused, the new room's own page asks for a name and says why.
    if (!recall(`seat:${code}`)) await takeSeat(code, name, wish).catch(() => {});
    top?.location.assign(`/${code}`);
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
