// The page's own microphone, sent to the room at whatever rate the browser records.

import { roomPath, socket } from "./api.js";
import { redraw } from "./dom.js";

/** @import {Line} from "./line.js" */

const RETRY_MS = 1500;
const MOST_UNSENT_BYTES = 500_000; // About five seconds. Older sound is of no use to a live game.

/** @type {Record<string, string>} */
const TROUBLES = { NotAllowedError: "blocked", SecurityError: "blocked", NotReadableError: "busy" };

export class Recorder {
  /** Why it is not recording: a key under `screens.microphone.states`. */
  trouble = "";
  #wanted = false;
  /** @type {AbortController | null} */
  #take = null;
  #line;

  /** @param {Line} line */
  constructor(line) {
    this.#line = line;
    navigator.mediaDevices?.addEventListener("devicechange", () => this.trouble && this.retry());
  }

  /** @param {boolean} wanted */
  want(wanted) {
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    this.retry();
  }

  retry() {
    this.#take?.abort();
    this.#report("");
    if (!this.#wanted) return;
    if (!navigator.mediaDevices) return this.#report("insecure");
    const { signal } = (this.#take = new AbortController());
    this.#record(signal).catch((problem) => {
      if (!signal.aborted) this.#report(TROUBLES[problem.name] ?? "not_found");
    });
  }

  /** @param {AbortSignal} signal */
  async #record(signal) {
    // Filters made for calls swallow a quiet voice across the room.
    const audio = { echoCancellation: false, noiseSuppression: false, autoGainControl: true };
    const stream = await navigator.mediaDevices.getUserMedia({ audio });
    // Firefox joins a microphone only to a context of its own rate, so the host resamples.
    const context = new AudioContext();
    const stop = () => {
      stream.getTracks().forEach((track) => track.stop());
      context.close();
    };
    if (signal.aborted) return stop();
    signal.addEventListener("abort", stop);
    stream.getAudioTracks()[0].onended = () => this.#report("unplugged");

    await context.audioWorklet.addModule("/web/shell/capture.js");
    const capture = new AudioWorkletNode(context, "capture");
    context.createMediaStreamSource(stream).connect(capture).connect(context.destination);
    this.#send(capture.port, context.sampleRate, signal);

    // After a reload, a browser may keep the context asleep until somebody clicks.
    const watch = () => signal.aborted || this.#report(context.state === "running" ? "" : "asleep");
    context.onstatechange = watch;
    watch();
    document.addEventListener("click", () => context.resume(), { signal });
  }

  /**
   * @param {MessagePort} frames
   * @param {number} rate
   * @param {AbortSignal} signal
   */
  #send(frames, rate, signal) {
    if (signal.aborted) return;
    const sound = socket(`${roomPath(this.#line.code)}/sound`);
    const close = () => sound.close();
    signal.addEventListener("abort", close);
    sound.onopen = () => sound.send(JSON.stringify({ token: this.#line.token, rate }));
    sound.onclose = () => {
      signal.removeEventListener("abort", close);
      setTimeout(() => this.#send(frames, rate, signal), RETRY_MS);
    };
    frames.onmessage = ({ data }) => {
      const open = sound.readyState === WebSocket.OPEN;
      if (open && sound.bufferedAmount < MOST_UNSENT_BYTES) sound.send(data);
    };
  }

  /** @param {string} trouble */
  #report(trouble) {
    this.trouble = trouble;
    redraw();
  }
}
