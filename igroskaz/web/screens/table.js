// The table screen: it makes a room or returns to its own, and frames whatever is played there.

import { offered, Refusal, request } from "../core/api.js";
import { stayAwake } from "../ui/wake_lock.js";
import { actionButton, iconButton, label, openSheet, overlays } from "../ui/controls.js";
import { giveCues } from "../sounds/cues.js";
import { h, icon, show } from "../core/dom.js";
import { cover } from "./join.js";
import { finale } from "../ui/finale.js";
import { screensOf } from "../ui/games.js";
import { helpButtons } from "../ui/help.js";
import { interlude } from "../ui/pause_overlay.js";
import { Line } from "../core/connection.js";
import { invitation, lobby, localSeatForm } from "../lobby/lobby.js";
import { localHands, localPromptsChooser, Locals } from "./local_players.js";
import { recall, remember } from "../core/local_storage.js";
import { menuButton } from "../ui/menu.js";
import {
  hearingNotice,
  microphoneButton,
  microphoneChooser,
  showLevel,
  soundCheck,
} from "../audio/microphone.js";
import { recorderOf } from "../audio/recorder.js";
import { savedGamesButton } from "../lobby/saved.js";
import { soundButton } from "../sounds/sounds.js";
import { bookButtons, recordingSign } from "../book/storybook.js";
import { shelfButton } from "../book/tales.js";
import { speak, t } from "../core/words.js";

/** @import {Recorder} from "../audio/recorder.js" */

/** @param {string} hostKey */
export async function openTable(hostKey) {
  document.documentElement.dataset.screen = "table";
  const room = recall("table") ?? (await makeRoom(hostKey));
  if (!room) return show(() => cover(h("p.lead", null, t("screens.stale_key"))));
  remember("table", room);

  const locals = new Locals(room);
  const table = new Line(room.code, room.token, {
    level: showLevel,
    changed: (view) => {
      speak(view.lang);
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
    const body = { game: offered.games[0].name, lang: offered.lang };
    return await request("/rooms", { token: hostKey, body });
  } catch (problem) {
    if (problem instanceof Refusal && [401, 403].includes(problem.status)) return null;
    throw problem;
  }
}

/**
 * @param {Line} table
 * @param {Locals} locals
 * @param {Recorder} recorder
 */
function screen(table, locals, recorder) {
  const { phase, game, guide } = table.view;
  const screens = screensOf(game);
  giveCues(table);
  const playing = locals.lines.filter(({ view }) => view.phase === "playing");
  const more = () => [
    phase !== "lobby" && localSeatForm(locals),
    localPromptsChooser(locals),
    bookButtons(table),
    shelfButton(table),
    savedGamesButton(table.code),
  ];
  return h(
    ".table",
    { "data-phase": phase },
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
      document.fullscreenEnabled &&
        iconButton("expand", t("screens.full_screen"), toggleFullScreen),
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
      : localHands(playing, (line) => screens?.phone(line)),
    interlude(table),
    overlays(),
  );
}

/**
 * The room's code, which opens the invitation for a late guest.
 * @param {Line} table
 */
function roomButton(table) {
  const title = () => t("screens.invite");
  const onclick = () => openSheet("invitation", title, () => invitation(table.view));
  const props = { title: title(), "data-open": "invitation", onclick };
  return h("button.button.plain.room", props, icon("key"), table.code);
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}
