// The table screen: it makes a room or returns to its own, and frames whatever is played there.

import {
  hearingNotice,
  microphoneButton,
  microphoneChooser,
  showLevel,
  soundCheck,
} from "../audio/microphone.js";
import { recorderOf } from "../audio/recorder.js";
import { bookButtons, recordingSign } from "../book/storybook.js";
import { oldTalesButton } from "../book/tales.js";
import { catalogue, Refusal, request } from "../core/api.js";
import { Connection } from "../core/connection.js";
import { h, icon, show } from "../core/dom.js";
import { recall, remember } from "../core/local_storage.js";
import { t, useLanguage } from "../core/words.js";
import { invitation, lobby, localSeatForm } from "../lobby/lobby.js";
import { savedGamesButton } from "../lobby/saved.js";
import { playCues } from "../sounds/cues.js";
import { soundButton } from "../sounds/sounds.js";
import { actionButton, label } from "../ui/actions.js";
import { iconButton } from "../ui/controls.js";
import { screensOf } from "../ui/games.js";
import { helpButtons } from "../ui/help.js";
import { menuButton } from "../ui/menu.js";
import { openSheet, overlays } from "../ui/sheets.js";
import { stayAwake } from "../ui/wake_lock.js";
import { finale } from "./finale.js";
import { coverPage } from "./join.js";
import { localHands, LocalPlayers } from "./local_players.js";
import { pauseOverlay } from "./pause_overlay.js";

/** @import {Recorder} from "../audio/recorder.js" */

/** @param {string} hostKey */
export async function openTable(hostKey) {
  document.documentElement.dataset.screen = "table";
  const room = recall("table") ?? (await makeRoom(hostKey));
  if (!room) return show(() => coverPage(h("p.lead", null, t("screens.stale_key"))));
  remember("table", room);

  const locals = new LocalPlayers(room);
  const table = new Connection(room.code, room.token, {
    level: showLevel,
    changed: (view) => {
      useLanguage(view.lang);
      locals.follow(view);
      recorder.want(view.source === "browser");
    },
    gone: () => {
      remember("table", null);
      location.reload();
    },
  });
  const recorder = recorderOf(table);
  stayAwake();
  show(() => (table.ready ? screen(table, locals, recorder) : null));
}

/**
 * @param {string} hostKey
 * @returns {Promise<{code: string, token: string} | null>} Null if the key is of an earlier party.
 */
async function makeRoom(hostKey) {
  try {
    const body = { game: catalogue.games[0].name, lang: catalogue.lang };
    return await request("/rooms", { token: hostKey, body });
  } catch (problem) {
    if (problem instanceof Refusal && [401, 403].includes(problem.status)) return null;
    throw problem;
  }
}

/**
 * @param {Connection} table
 * @param {LocalPlayers} locals
 * @param {Recorder} recorder
 */
function screen(table, locals, recorder) {
  const { phase, game, guide } = table.view;
  const screens = screensOf(game);
  playCues(table);
  const playing = locals.connections.filter(({ view }) => view.phase === "playing");
  const more = () => [
    phase !== "lobby" && localSeatForm(locals),
    screens?.tableOptions?.(locals.connections),
    bookButtons(table),
    oldTalesButton(table),
    savedGamesButton(table.code),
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
      phase !== "lobby" && roomButton(table),
      h("span.spacer"),
      microphoneButton(table, recorder),
      helpButtons(table),
      soundButton(),
      fullScreenButton(),
      menuButton(table, more),
    ),
    recordingSign(table),
    h(
      ".notices",
      { role: "status" },
      table.online
        ? hearingNotice(table, recorder)
        : h("p.notice.trouble", null, t("screens.offline")),
      table
        .offers("give_seat")
        .map((give) =>
          h(
            "p.notice",
            { key: give.guest },
            label(table, give, "asks"),
            actionButton(table, give, { class: "gold" }),
            actionButton(table, table.offer("dismiss", { guest: give.guest })),
          ),
        ),
    ),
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
  const title = () => t("screens.invite");
  const onclick = () => openSheet("invitation", title, () => invitation(table.view));
  const props = { title: title(), "data-open": "invitation", onclick };
  return h("button.button.plain.room", props, icon("key"), table.code);
}

/** Not in every browser, and then there is no button. */
function fullScreenButton() {
  const toggle = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
  return document.fullscreenEnabled && iconButton("expand", t("screens.full_screen"), toggle);
}
