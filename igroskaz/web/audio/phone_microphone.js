// A phone as its owner's microphone. It sends only in their turn, while they hold the button, or
// while they dictate their cards.

import { h, icon, redraw } from "../core/dom.js";
import { recall, remember } from "../core/local_storage.js";
import { t } from "../core/words.js";
import { iconButton } from "../ui/controls.js";
import { closeSheet, openSheet } from "../ui/sheets.js";
import { recorderOf } from "./recorder.js";

/** @import {Connection} from "../core/connection.js" */

const TAIL_MS = 300; // People release the button before their last syllable ends.
const HOLDING_KEYS = [" ", "Enter"];

export class PhoneMicrophone {
  #held = false;
  #tail = 0;
  #connection;
  #recorder;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    this.#recorder = recorderOf(connection);
    document.addEventListener("visibilitychange", () => this.#hold(false));
  }

  /** Start or stop sending as the view requires. */
  follow() {
    this.#recorder.want(this.#on || this.#connection.view.dictating);
    this.#recorder.send(this.#sending);
  }

  close() {
    this.#recorder.want(false);
  }

  /** Opens the offer to use this phone, or to stop. */
  button() {
    const title = () => t("screens.phone_microphone.title");
    const open = () => openSheet("phone-microphone", title, () => this.#offer());
    return this.#connection.view.seat !== null && iconButton("microphone", title(), open);
  }

  /** It keeps one height in every state, so that nothing moves under a finger. */
  strip() {
    if (!this.#on) return null;
    const trouble =
      this.#recorder.trouble ||
      (this.#connection.view.live.own_microphone === "crowded" && "crowded");
    if (trouble) {
      const props = { key: "trouble", "data-trouble": trouble, onclick: () => this.#mend() };
      return h(
        "button.phone-microphone",
        props,
        icon("muted"),
        t("screens.phone_microphone.trouble"),
      );
    }
    /** @param {boolean} down */
    const onKey = (down) => (/** @type {KeyboardEvent} */ event) =>
      HOLDING_KEYS.includes(event.key) && this.#hold(down);
    const release = () => this.#hold(false);
    const props = {
      key: "talk",
      "data-sending": this.#sending,
      "aria-pressed": this.#sending,
      onpointerdown: () => this.#hold(true),
      onpointerup: release,
      onpointerleave: release,
      onpointercancel: release,
      onblur: release,
      onkeydown: onKey(true),
      onkeyup: onKey(false),
      oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
    };
    const words = t(`screens.phone_microphone.${this.#sending ? "listening" : "hold"}`);
    return h("button.phone-microphone", props, icon("microphone"), words);
  }

  get #on() {
    const { seat, phase } = this.#connection.view;
    return (
      recall("phone-microphone") === this.#connection.code && seat !== null && phase !== "finished"
    );
  }

  get #sending() {
    const { floor, paused, dictating } = this.#connection.view;
    return !paused && !document.hidden && (dictating || (this.#on && (this.#held || floor)));
  }

  /** @param {boolean} held */
  #hold(held) {
    clearTimeout(this.#tail);
    const apply = () => {
      this.#held = held;
      if (this.#connection.ready) this.follow();
      redraw();
    };
    if (held || document.hidden) apply();
    else this.#tail = setTimeout(apply, TAIL_MS);
  }

  #mend() {
    const why = this.#recorder.trouble || "crowded";
    this.#recorder.retry();
    if (why === "asleep") return;
    const body = () => h("p", null, t(`screens.microphone.states.${why}`));
    openSheet("phone-microphone", () => t("screens.phone_microphone.title"), body);
  }

  #offer() {
    if (!navigator.mediaDevices) return h("p", null, t("screens.phone_microphone.needs_https"));
    const on = recall("phone-microphone") === this.#connection.code;
    const onclick = () => {
      remember("phone-microphone", on ? null : this.#connection.code);
      this.follow();
      closeSheet();
    };
    const words = t(`screens.phone_microphone.${on ? "stop" : "use"}`);
    return [
      h("p", null, t("screens.phone_microphone.about")),
      h("button.button.primary.large", { "data-action": "phone-microphone", onclick }, words),
    ];
  }
}
