// The table's microphone: which one, how loud, and what to do when it fails.

import { h, icon } from "../core/dom.js";
import { t } from "../core/words.js";
import { actionButton } from "../ui/actions.js";
import { chooser } from "../ui/controls.js";
import { openSheet } from "../ui/sheets.js";
import { voicesSwitch } from "./voices.js";

/** @import {Connection} from "../core/connection.js" */
/** @import {Recorder} from "./recorder.js" */

const CALM_STATES = ["off", "listening", "phone"];

/**
 * Levels come ten times a second, so they go straight to the meters and redraw nothing else.
 * @param {number} level
 * @param {boolean} speaking
 */
export function showLevel(level, speaking) {
  for (const meter of document.querySelectorAll(".meter")) {
    /** @type {HTMLElement} */ (meter).style.setProperty("--level", level.toFixed(2));
    meter.toggleAttribute("data-speaking", speaking);
  }
}

/**
 * The meter, which opens the choice of microphone.
 * @param {Connection} table
 * @param {Recorder} recorder
 */
export function microphoneButton(table, recorder) {
  const state = stateOf(table, recorder);
  const onclick = () => openMicrophone(table, recorder);
  const props = { "data-microphone": state, onclick };
  return h(
    "button.button.plain.microphone",
    props,
    icon(["listening", "slow", "hurried", "phone"].includes(state) ? "microphone" : "muted"),
    h("span.visually-hidden", null, t("screens.microphone.title")),
    state === "off" ? h("span", null, t("screens.microphone.off")) : meter(state),
  );
}

/**
 * @param {Connection} table
 * @param {Recorder} recorder
 */
export function soundCheck(table, recorder) {
  const props = { key: "check", "data-open": "sound_check" };
  const onclick = () => openMicrophone(table, recorder);
  return h("button.button", { ...props, onclick }, t("screens.microphone.check"));
}

/**
 * The choice of microphone, with its level and the words that it hears.
 * @param {Connection} table
 * @param {Recorder} recorder
 */
function openMicrophone(table, recorder) {
  const body = () => {
    const state = stateOf(table, recorder);
    const { preview, ready } = table.view.live;
    return [
      microphoneChooser(table),
      meter(state),
      h("p", null, t(`screens.microphone.states.${state}`)),
      h("p.sound-check", { role: "status" }, ready ? preview : t("screens.models.loading")),
      remedy(table, recorder),
      voicesSwitch(table),
    ];
  };
  openSheet("microphone", () => t("screens.microphone.title"), body);
}

/** @param {Connection} table */
export function microphoneChooser(table) {
  const action = table.offer("microphone");
  const { source = "none", microphones = [], live } = table.view;
  if (!action) return null;
  const own = live.microphone === "no_portaudio" ? [] : ["default", ...microphones];
  const sources = [...new Set([...own, "browser", "none", source])];
  /** @type {[string, string][]} */
  const choices = sources.map((name) => [
    name,
    ["default", "browser", "none", "file"].includes(name) ? t(`screens.microphone.${name}`) : name,
  ]);
  const choose = (/** @type {string} */ chosen) => table.act(action, { source: chosen });
  return chooser("microphone", t("screens.microphone.title"), choices, source, choose);
}

/**
 * What keeps the table from being heard, if anything does.
 * @param {Connection} table
 * @param {Recorder} recorder
 */
export function hearingNotice(table, recorder) {
  const { ready, problem } = table.view.live;
  const state = stateOf(table, recorder);
  if (problem) return h("p.notice.trouble", null, t("screens.models.failed", { problem }));
  if (!CALM_STATES.includes(state)) {
    return h(
      "p.notice.trouble",
      { "data-trouble": state },
      h("span", null, t(`screens.microphone.states.${state}`)),
      remedy(table, recorder),
    );
  }
  return !ready && h("p.notice.loading", null, t("screens.models.loading"));
}

/**
 * @param {Connection} table
 * @param {Recorder} recorder
 */
function remedy(table, recorder) {
  if (recorder.trouble && recorder.trouble !== "insecure") {
    const onclick = () => recorder.retry();
    return h("button.button.gold", { onclick }, t("screens.microphone.retry"));
  }
  if (table.view.source === "browser") return null;
  if (
    [...CALM_STATES, "slow", "hurried", "crowded", "restarting"].includes(
      table.view.live.microphone,
    )
  )
    return null;
  const props = { class: "gold", blanks: { source: "browser" } };
  return actionButton(table, table.offer("microphone"), props, t("screens.microphone.use_browser"));
}

/**
 * @param {Connection} table
 * @param {Recorder} recorder
 */
function stateOf(table, recorder) {
  return recorder.trouble || table.view.live.microphone;
}

/** @param {string} state The meter is reset when it changes. */
function meter(state) {
  return h("span.meter", { key: state, "aria-hidden": "true" });
}
