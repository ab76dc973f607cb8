// Uploads audio to the room: over a socket, or by plain requests where a browser refuses one.

import { roomPath, socket } from "../core/api.js";

/** @import {Connection} from "../core/connection.js" */

const RETRY_MS = 1500;
const POST_MS = 250;
const MOST_UNSENT_BYTES = 400_000; // About four seconds. Older sound is of no use to a live game.

export class AudioUpload {
  /** @type {ArrayBuffer[]} */
  #unsent = [];
  /** @type {WebSocket | null} */
  #socket = null;
  #closed = false;
  #connection;
  #rate;

  /**
   * @param {Connection} connection
   * @param {number} rate
   */
  constructor(connection, rate) {
    this.#connection = connection;
    this.#rate = rate;
    this.#connect();
  }

  /** @param {ArrayBuffer} frame */
  send(frame) {
    this.#unsent.push(frame);
    if (this.#unsent.length * frame.byteLength > MOST_UNSENT_BYTES) this.#unsent.shift();
    this.#flush();
  }

  /** What is still unsent goes first. */
  close() {
    this.#closed = true;
    this.#flush();
  }

  #connect() {
    const sound = (this.#socket = socket(`${roomPath(this.#connection.code)}/sound`));
    // Safari may accept a self-signed certificate for the page, and still not for its sockets.
    sound.onclose = () => this.#post();
    sound.onopen = () => {
      sound.send(JSON.stringify({ token: this.#connection.token, rate: this.#rate }));
      sound.onclose = () => setTimeout(() => this.#closed || this.#connect(), RETRY_MS);
      this.#flush();
    };
  }

  #flush() {
    const sound = this.#socket;
    if (sound?.readyState !== WebSocket.OPEN) return;
    if (sound.bufferedAmount < MOST_UNSENT_BYTES) {
      for (const frame of this.#unsent.splice(0)) sound.send(frame);
    }
    if (this.#closed) sound.close();
  }

  async #post() {
    const address = `/api${roomPath(this.#connection.code)}/sound?rate=${this.#rate}`;
    const headers = { Authorization: `Bearer ${this.#connection.token}` };
    /** @param {ArrayBuffer[]} frames An empty list ends the stream. */
    const post = (frames) =>
      fetch(address, { method: "POST", headers, body: new Blob(frames) }).catch(() => {});
    while (!this.#closed || this.#unsent.length) {
      if (this.#unsent.length) await post(this.#unsent.splice(0));
      await new Promise((done) => setTimeout(done, POST_MS));
    }
    await post([]);
  }
}
