// The page's own microphone, sent to the room: as raw samples, or compressed from a far player.

import { redraw } from "../core/dom.js";
import { AudioUpload } from "./audio_upload.js";
import { CompressedUpload, compressedFormat } from "./compressed_upload.js";

/** @import {Connection} from "../core/connection.js" */

/** @type {Record<string, string>} */
const TROUBLES = { NotAllowedError: "blocked", SecurityError: "blocked", NotReadableError: "busy" };

/** @type {WeakMap<Connection, Recorder>} */
const recorders = new WeakMap();

/**
 * A token has one audio stream, so each connection has one recorder.
 * @param {Connection} connection
 */
export function recorderOf(connection) {
  const recorder = recorders.get(connection) ?? new Recorder(connection);
  recorders.set(connection, recorder);
  return recorder;
}

export class Recorder {
  /** Why it is not recording: a key under `screens.microphone.states`. */
  trouble = "";
  #wanted = false;
  #sending = true;
  /** @type {AudioUpload | CompressedUpload | null} */
  #upload = null;
  /** @type {AbortController | null} */
  #recording = null;
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    navigator.mediaDevices?.addEventListener("devicechange", () => this.trouble && this.retry());
  }

  /** @param {boolean} wanted */
  want(wanted) {
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    this.retry();
  }

  /** @param {boolean} sending Otherwise the microphone stays open, and its sound is dropped here. */
  send(sending) {
    this.#sending = sending;
    if (!sending) this.#cut();
  }

  retry() {
    this.#recording?.abort();
    this.#cut();
    this.#report("");
    if (!this.#wanted) return;
    if (!navigator.mediaDevices) return this.#report("insecure");
    const { signal } = (this.#recording = new AbortController());
    this.#record(signal).catch((problem) => {
      if (!signal.aborted) this.#report(TROUBLES[problem.name] ?? "not_found");
    });
  }

  /** @param {AbortSignal} signal */
  async #record(signal) {
    // Filters made for calls swallow a quiet voice across the room. But a far player's
    // loudspeakers play the call, which is not to be heard as theirs.
    const audio = { echoCancellation: this.#isFar, noiseSuppression: false, autoGainControl: true };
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

    await context.audioWorklet.addModule("/web/audio/capture.js");
    const capture = new AudioWorkletNode(context, "capture");
    context.createMediaStreamSource(stream).connect(capture).connect(context.destination);
    capture.port.onmessage = ({ data }) =>
      signal.aborted || this.#pass(data, context.sampleRate, stream);

    // After a reload, a browser may keep the context asleep until somebody clicks.
    const watch = () => signal.aborted || this.#report(context.state === "running" ? "" : "asleep");
    context.onstatechange = watch;
    watch();
    document.addEventListener("click", () => context.resume(), { signal });
  }

  /**
   * @param {ArrayBuffer} frame
   * @param {number} rate
   * @param {MediaStream} stream The frame's source, which a compressed upload records by itself.
   */
  #pass(frame, rate, stream) {
    if (!this.#sending) return;
    if (this.#upload instanceof CompressedUpload && this.#upload.isOver) this.#upload = null;
    if (!this.#upload) {
      const format = this.#isFar && compressedFormat();
      this.#upload = format
        ? new CompressedUpload(this.#connection, stream, format)
        : new AudioUpload(this.#connection, rate);
    }
    if (this.#upload instanceof AudioUpload) this.#upload.send(frame);
  }

  get #isFar() {
    const { players, seat } = this.#connection.view;
    return seat !== null && Boolean(/** @type {{far?: boolean}} */ (players[seat])?.far);
  }

  #cut() {
    this.#upload?.close();
    this.#upload = null;
  }

  /** @param {string} trouble */
  #report(trouble) {
    this.trouble = trouble;
    redraw();
  }
}
