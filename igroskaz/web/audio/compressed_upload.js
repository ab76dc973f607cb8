// Uploads a far player's microphone, compressed. The host says how many bytes it has, and after a
// dropped connection the page goes on from there, so that nothing is lost or doubled.

import { roomPath, socket } from "../core/api.js";

/** @import {Connection} from "../core/connection.js" */

const TYPES = { webm: "audio/webm;codecs=opus", mp4: "audio/mp4" };
const BITS_PER_SECOND = 24_000;
const SLICE_MS = 100;
const MESSAGE_BYTES = 16_000; // A backlog goes in pieces, since the host refuses large messages.
const RETRY_MS = 500;
const ANSWER_MS = 4000; // A socket that leaves bytes unanswered this long is dead.
const GIVE_UP_MS = 25_000; // The host keeps a stream a little longer than this.
const FIRST_REFUSAL_CODE = 4000;

/** The format that this browser can record, if any. */
export function compressedFormat() {
  // Not in every browser: without it, raw samples are sent.
  const recorder = /** @type {typeof MediaRecorder | undefined} */ (globalThis.MediaRecorder);
  const formats = /** @type {(keyof typeof TYPES)[]} */ (Object.keys(TYPES));
  return formats.find((format) => recorder?.isTypeSupported(TYPES[format]));
}

let previous = Promise.resolve(); // A new recording waits until the host has all of the last.

export class CompressedUpload {
  /** It has ended. If the microphone is still wanted, make a new one. */
  isOver = false;
  #unanswered = new Blob();
  #received = 0; // Bytes that the host has confirmed.
  #sent = 0;
  #answeredAt = 0;
  #isRecorded = false;
  /** @type {WebSocket | null} The socket, once the host has said where to go on from. */
  #socket = null;
  #recorder;

  /**
   * @param {Connection} connection
   * @param {MediaStream} stream
   * @param {keyof typeof TYPES} format
   */
  constructor(connection, stream, format) {
    const options = { mimeType: TYPES[format], audioBitsPerSecond: BITS_PER_SECOND };
    this.#recorder = new MediaRecorder(stream, options);
    this.#recorder.ondataavailable = ({ data }) => {
      this.#unanswered = new Blob([this.#unanswered, data]);
      this.#flush();
    };
    this.#recorder.onstop = () => {
      this.#isRecorded = true;
      this.#flush();
    };
    this.#recorder.start(SLICE_MS);
    const hello = { token: connection.token, stream: Math.random().toString(36).slice(2), format };
    previous = previous.then(() => this.#upload(`${roomPath(connection.code)}/sound`, hello));
  }

  /** Stops recording. What was recorded is still sent. */
  close() {
    if (this.#recorder.state !== "inactive") this.#recorder.stop();
  }

  /**
   * @param {string} path
   * @param {object} hello
   */
  async #upload(path, hello) {
    this.#answeredAt = performance.now();
    while (!(await this.#connect(path, hello))) {
      if (performance.now() - this.#answeredAt > GIVE_UP_MS) break;
      await new Promise((done) => setTimeout(done, RETRY_MS));
    }
    this.close();
    // After a refusal, the next recording must not come at once.
    if (!this.#isRecorded) await new Promise((done) => setTimeout(done, RETRY_MS));
    this.isOver = true;
  }

  /**
   * @param {string} path
   * @param {object} hello
   * @returns {Promise<boolean>} Whether the upload is over. If not, the connection dropped.
   */
  #connect(path, hello) {
    const sound = socket(path);
    let waitingSince = performance.now();
    return new Promise((settle) => {
      /** @param {boolean} isOver */
      const leave = (isOver) => {
        clearInterval(watch);
        this.#socket = sound.onmessage = sound.onclose = null;
        sound.close();
        settle(isOver);
      };
      const watch = setInterval(() => {
        if (this.#socket && !this.#unanswered.size && !this.#isRecorded) {
          waitingSince = performance.now();
        } else if (performance.now() - waitingSince > ANSWER_MS) leave(false);
      }, RETRY_MS);
      sound.onopen = () => sound.send(JSON.stringify(hello));
      sound.onclose = ({ code }) => leave(code >= FIRST_REFUSAL_CODE);
      sound.onmessage = ({ data }) => {
        const { received, over } = JSON.parse(data);
        // A host that has fewer bytes than it confirmed has restarted, and lacks the header.
        if (over || received < this.#received) return leave(true);
        this.#unanswered = this.#unanswered.slice(received - this.#received);
        this.#received = received;
        this.#answeredAt = waitingSince = performance.now();
        if (!this.#socket) [this.#socket, this.#sent] = [sound, received];
        this.#flush();
      };
    });
  }

  #flush() {
    if (!this.#socket) return;
    const unsent = this.#unanswered.slice(this.#sent - this.#received);
    for (let at = 0; at < unsent.size; at += MESSAGE_BYTES) {
      this.#socket.send(unsent.slice(at, at + MESSAGE_BYTES));
    }
    this.#sent += unsent.size;
    if (this.#isRecorded && !this.#unanswered.size) this.#socket.send("end");
  }
}
