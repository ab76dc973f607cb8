// Whether this device makes sounds, and the switch for it.

import { h } from "../core/dom.js";
import { recall, remember } from "../core/local_storage.js";
import { t } from "../core/words.js";
import { chooser, iconButton } from "../ui/controls.js";
import { stopSpeaking } from "./speech.js";
import { synthesise } from "./synth.js";

/** @import {Sound} from "./synth.js" */

const GAP_SECONDS = 0.25; // Between sounds that come of one event.

/** @type {AudioContext | null} */
let context = null;

/** A laptop can be the table screen in one tab and a player's in another. */
const screen = () => document.documentElement.dataset.screen ?? "phone";

/** @returns {boolean} */
export function soundsOn() {
  return recall(`sounds:${screen()}`) ?? screen() === "table";
}

/** @param {boolean} on */
function choose(on) {
  remember(`sounds:${screen()}`, on);
  wake();
  if (!on) stopSpeaking();
  if (on) context?.resume().then(() => play(["nudge"]));
}

/** Browsers let a page sound only once somebody has touched it. */
function wake() {
  if (!soundsOn() || !globalThis.AudioContext) return;
  context ??= new AudioContext();
  if (context.state !== "running") context.resume();
}
addEventListener("click", wake);
addEventListener("keyup", wake);

/**
 * A sound that cannot be played now is dropped: later it would mean something else.
 * @param {Sound[]} names
 */
export function play(names) {
  if (!soundsOn() || context?.state !== "running") return;
  for (const [n, name] of names.entries()) {
    synthesise(context, name, context.currentTime + n * GAP_SECONDS);
  }
}

export function soundButton() {
  const on = soundsOn();
  const title = t(on ? "screens.sounds.mute" : "screens.sounds.unmute");
  const button = iconButton(on ? "sound" : "silence", title, () => choose(!on));
  // It stays one element as its icon changes, and so keeps the focus.
  return { ...button, props: { ...button.props, key: "sound" } };
}

export function soundChooser() {
  /** @type {[boolean, string][]} */
  const choices = [
    [false, t("screens.sounds.off")],
    [true, t("screens.sounds.on")],
  ];
  return [
    chooser("sounds", t("screens.sounds.title"), choices, soundsOn(), choose),
    h("p.hint", null, t("screens.sounds.why_off")),
  ];
}
