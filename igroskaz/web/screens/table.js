// The table screen: it makes a room or returns to its own, and frames whatever is played there.

import { microphoneButton, microphoneChooser, showLevel, soundCheck } from "../audio/microphone.js";
import { recorderOf } from "../audio/recorder.js";
import { bookButtons, recordingSign } from "../book/storybook.js";
import { oldTalesButton } from "../book/tales.js";
import { Refusal } from "../core/api.js";
import { Connection } from "../core/connection.js";
import { h, icon, show } from "../core/dom.js";
import { followRoomLanguage, t } from "../core/words.js";
import { farFriendsButton } from "../lobby/far_friends.js";
import { openInvitation, shownCode } from "../lobby/invitation.js";
import { lobby, localSeatForm } from "../lobby/lobby.js";
import { currentRoom, openNewRoom, repairRoom, showRoom } from "../lobby/rooms.js";
import { savedGamesButton } from "../lobby/saved.js";
import { playCues } from "../sounds/cues.js";
import { soundButton } from "../sounds/sounds.js";
import { iconButton } from "../ui/controls.js";
import { screensOf, shownPhase } from "../ui/games.js";
import { helpButtons } from "../ui/help.js";
import { menuButton } from "../ui/menu.js";
import { overlays } from "../ui/sheets.js";
import { stayAwake } from "../ui/wake_lock.js";
import { finale } from "./finale.js";
import { connectingPage, coverPage } from "./join.js";
import { localHands, LocalPlayers } from "./local_players.js";
import { pauseOverlay } from "./pause_overlay.js";
import { notices } from "./table_notices.js";

/** @import {Recorder} from "../audio/recorder.js" */

/** @param {string} hostKey */
export async function openTable(hostKey) {
  document.documentElement.dataset.screen = "table";
  let room;
  try {
    room = await currentRoom(hostKey);
  } catch (problem) {
    if (!(problem instanceof Refusal)) throw problem;
    if (problem.code !== "bad_host_key") return show(() => unopened(problem));
    return show(() => coverPage(h("p.lead", null, t("screens.stale_key"))));
  }

  const locals = new LocalPlayers(room);
  const table = new Connection(room.code, room.token, {
    level: showLevel,
    changed: (view) => {
      followRoomLanguage(view);
      locals.follow(view);
      recorder.want(view.source === "browser");
    },
    gone: () => showRoom(null),
  });
  const recorder = recorderOf(table);
  stayAwake();
  show(() => {
    if (table.problem) return unopened(table.problem, table.code);
    return table.ready ? screen(table, locals, recorder) : connectingPage(table);
  });
}

/**
 * The ways on from a room that cannot be opened.
 * @param {Refusal} problem
 * @param {string} [code]
 */
function unopened(problem, code) {
  /** @type {(name: string, onclick: () => void) => import("../core/dom.js").Child} */
  const button = (name, onclick) =>
    h("button.button", { "data-action": name, onclick }, t(`screens.saved.${name}`));
  return [
    coverPage(
      h("p.lead", { role: "alert" }, problem.message),
      code && problem.code === "saved_damaged" && button("repair", () => repairRoom(code)),
      button("new_room", () => openNewRoom(code)),
      savedGamesButton(code),
    ),
    overlays(),
  ];
}

/**
 * @param {Connection} table
 * @param {LocalPlayers} locals
 * @param {Recorder} recorder
 */
function screen(table, locals, recorder) {
  const { game, guide } = table.view;
  const phase = shownPhase(table);
  const screens = screensOf(game);
  playCues(table);
  const playing = locals.connections.filter(
    ({ view }) => view.phase === table.view.phase && phase === "playing",
  );
  const more = () => [
    phase !== "lobby" && localSeatForm(locals),
    screens?.tableOptions?.(locals.connections),
    bookButtons(table),
    oldTalesButton(table),
    savedGamesButton(table.code),
    farFriendsButton(table),
  ];
  return h(
    ".table",
    { "data-phase": phase, "data-game": game },
    h(
      "header.bar",
      null,
      h(
        "span.brand",
        null,
        h("img", { src: "/web/pictures/feather.svg", alt: "" }),
        t("screens.title"),
      ),
      phase === "lobby" ? farFriendsButton(table, "plain") : roomButton(table),
      h("span.spacer"),
      microphoneButton(table, recorder),
      helpButtons(table),
      soundButton(),
      fullScreenButton(),
      menuButton(table, more),
    ),
    recordingSign(table),
    notices(table, recorder),
    phase === "lobby" &&
      lobby(table, locals, [microphoneChooser(table), soundCheck(table, recorder)]),
    phase === "playing" && screens?.table(table, playing),
    phase === "finished" && finale(table),
    guide
      ? screens?.coach?.(
          table,
          guide,
          playing.find(({ view }) => view.seat === 0),
        )
      : (screens?.hasSecrets?.(table.view) ?? true) &&
          localHands(playing, (connection) => screens?.phone(connection)),
    pauseOverlay(table),
    overlays(),
  );
}

/**
 * The room's code, which opens the invitation for a late guest.
 * @param {Connection} table
 */
function roomButton(table) {
  const onclick = () => openInvitation(table);
  const props = { title: t("screens.invite"), "data-open": "invitation", onclick };
  return h("button.button.plain.room", props, icon("key"), shownCode(table.code));
}

/** Not in every browser, and then there is no button. */
function fullScreenButton() {
  const toggle = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
  return document.fullscreenEnabled && iconButton("expand", t("screens.full_screen"), toggle);
}
