// A player's own screen: it takes a seat or returns to it, and frames whatever is played there.

import { Refusal, request, roomPath } from "../core/api.js";
import { stayAwake, surelyAwake } from "../ui/wake_lock.js";
import { closeSheet, overlays } from "../ui/controls.js";
import { giveCues } from "../sounds/cues.js";
import { h, show } from "../core/dom.js";
import { door, namePlate } from "./join.js";
import { finale } from "../ui/finale.js";
import { badge, screensOf } from "../ui/games.js";
import { helpButton, ruleList } from "../ui/help.js";
import { interlude } from "../ui/pause_overlay.js";
import { Line } from "../core/connection.js";
import { recall, remember } from "../core/local_storage.js";
import { menuButton } from "../ui/menu.js";
import { PhoneMicrophone } from "../audio/phone_microphone.js";
import { soundChooser } from "../sounds/sounds.js";
import { bookButtons, recordingSign } from "../book/storybook.js";
import { shelfButton } from "../book/tales.js";
import { lookUp, speak, t } from "../core/words.js";

/** @param {string} code */
export async function openPhone(code) {
  const token = recall(`seat:${code}`);
  if (token) sit(code, token);
  else await knock(code);
}

/**
 * @param {string} code
 * @param {string} [why] The key of the reason for being at the door again.
 */
async function knock(code, why) {
  try {
    await speak((await request(roomPath(code))).lang);
  } catch (problem) {
    if (!(problem instanceof Refusal)) throw problem;
    return show(() => door(problem.message));
  }
  /** @param {string} name */
  const join = async (name, wish = {}) => {
    const { token } = await request(`${roomPath(code)}/seats`, { body: { name, ...wish } });
    remember(`seat:${code}`, token);
    remember("name", name);
    sit(code, token);
  };
  show(() => namePlate(recall("name"), join, why && t(why)));
}

/**
 * @param {string} code
 * @param {string} token
 */
function sit(code, token) {
  const gone = () => {
    line.close();
    microphone.close();
    remember(`seat:${code}`, null);
    closeSheet();
    knock(code, "screens.door.unseated").catch(() => location.reload());
  };
  const line = new Line(code, token, {
    gone,
    changed: ({ lang, players, seat }) => {
      if (players[seat ?? -1]?.left) return gone();
      speak(lang);
      microphone.follow();
    },
  });
  const microphone = new PhoneMicrophone(line);
  stayAwake();
  show(() => (line.ready ? screen(line, microphone) : null));
}

/**
 * @param {Line} line
 * @param {PhoneMicrophone} microphone
 */
function screen(line, microphone) {
  const { phase, game, players, seat } = line.view;
  const me = players[seat ?? -1];
  const guest = line.view.guests.find((each) => each.guest === line.view.guest);
  const screens = screensOf(game);
  giveCues(line);
  return h(
    ".phone",
    { "data-phase": phase },
    h(
      "header.bar",
      null,
      me && badge(line.view, me),
      h(
        "span.name",
        { role: "status" },
        line.online ? (me ?? guest)?.name : t("screens.offline_short"),
      ),
      microphone.button(),
      helpButton(line),
      menuButton(line, () => [
        bookButtons(line),
        shelfButton(line),
        soundChooser(),
        h("p.hint", null, t("screens.menu.room", { code: line.code })),
      ]),
    ),
    recordingSign(line),
    microphone.strip(),
    guest && h("p.notice", null, t(`screens.guest.${standingOf(guest)}`)),
    phase === "lobby" && waiting(line),
    seat === 0 && line.view.guide && screens?.coach?.(line, line.view.guide),
    phase === "playing" && me && h("main.phone-play", null, screens?.phone(line)),
    phase === "playing" && !me && h(".watching", null, screens?.table(line, [])),
    phase === "finished" && finale(line),
    interlude(line),
    overlays(),
  );
}

/** @param {import("../core/types.js").Guest} guest */
function standingOf({ returning, waiting }) {
  if (returning) return "returning";
  return waiting ? "waiting" : "watching";
}

/** @param {Line} line */
function waiting({ view }) {
  return h(
    "main.leaf.waiting",
    { tabindex: 0 },
    h("h1.heading", null, t("screens.waiting.title")),
    h("p.lead", null, t("screens.waiting.soon")),
    h(
      "ul.company.crowd",
      null,
      view.players
        .filter((player) => !player.left)
        .map((player) =>
          h("li", { key: player.name }, badge(view, player), h("span.name", null, player.name)),
        ),
    ),
    h("h2.heading", null, t(`${view.game}.title`)),
    ruleList(lookUp(`${view.game}.rules`) ?? []),
    !surelyAwake() && h("p.hint", { "data-auto-lock": true }, t("screens.waiting.auto_lock")),
  );
}
