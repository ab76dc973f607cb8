// One token's connection to its room: keeps the latest view and the game's clock, and posts actions.

import { Refusal, request, roomPath, socket } from "./api.js";
import { redraw } from "./dom.js";
import { errorText, toast } from "./toasts.js";
import { t } from "./words.js";

/** @import {Action, View} from "./types.js" */

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;
const POLL_MS = 1000; // Where sockets are refused, a prompt is at most this late.
const HEARTBEAT_MS = 15000;
const ANSWER_MS = 4000;
const CONFLICT = 409;
const GONE_CODES = [4401, 4404]; // The token or the room no longer exists.

/**
 * @typedef {object} Listeners
 * @property {() => void} gone The token no longer works.
 * @property {(view: View) => void} [changed]
 * @property {(level: number, speaking: boolean) => void} [level]
 */

/**
 * @template [Play=any]
 * @template [Entry=any]
 */
export class Connection {
  /** Check `ready` before the first use. */
  view = /** @type {View<Play, Entry>} */ (/** @type {unknown} */ (null));
  online = true;
  /** @type {Refusal | null} Why the room cannot be opened, as when its file is damaged. */
  problem = null;
  /** When the table's microphone last heard a voice, by `performance.now()`. */
  lastVoiceMs = 0;
  /** @type {WebSocket | null} */
  #socket = null;
  #closed = false;
  #socketWorks = false;
  #polling = false;
  #retryMs = FIRST_RETRY_MS;
  #receivedMs = 0;
  #pushes = 0;
  #timers = { retry: 0, answer: 0, heartbeat: 0, clock: 0 };
  #clockDueMs = Infinity;
  /** @type {Set<string>} */
  #posting = new Set();
  /** @type {Set<string | number>} */
  #noticed = new Set();
  #listeners;
  #publicView;

  /**
   * @param {string} code
   * @param {string} token
   * @param {Listeners} listeners
   * @param {{publicView?: boolean}} [options] `publicView` shows a player what a watcher would see.
   */
  constructor(code, token, listeners, { publicView = false } = {}) {
    this.#publicView = publicView;
    this.code = code;
    this.token = token;
    this.#listeners = listeners;
    this.#connect();
    document.addEventListener("visibilitychange", this.#check);
    addEventListener("online", this.#check);
    this.#timers.heartbeat = setInterval(this.#check, HEARTBEAT_MS);
  }

  get ready() {
    return this.view !== null;
  }

  /** Game time. */
  get now() {
    return this.view.now + (this.view.paused ? 0 : (performance.now() - this.#receivedMs) / 1000);
  }

  /**
   * The first legal action of a type that has these arguments.
   * @param {string} type
   * @param {Record<string, unknown>} [args]
   */
  offer(type, args = {}) {
    return this.offers(type, args).find(Boolean);
  }

  /**
   * @param {string} type
   * @param {Record<string, unknown>} [args]
   */
  offers(type, args = {}) {
    return this.view.actions.filter(
      (action) =>
        action.type === type && Object.keys(args).every((key) => action[key] === args[key]),
    );
  }

  /** @param {number | null | undefined} seat */
  name(seat) {
    return this.view.players[seat ?? -1]?.name ?? "";
  }

  /**
   * Seconds until a game time. It also schedules a redraw for when the whole seconds change.
   * @param {number} deadline
   */
  secondsTo(deadline) {
    const left = deadline - this.now;
    if (left > 0 && !this.view.paused) this.#redrawIn((left % 1) * 1000 + 10);
    return Math.max(0, left);
  }

  /**
   * Post an action, and tell the player if it is refused.
   * @param {Action} action
   * @param {Record<string, unknown>} [blanks]
   * @returns {Promise<boolean>} Whether it was taken.
   */
  async act(action, blanks = {}) {
    const body = { ...action, ...blanks };
    const tap = JSON.stringify(body);
    if (this.#posting.has(tap)) return false;
    this.#posting.add(tap);
    const pushes = this.#pushes;
    try {
      const view = await request(`${roomPath(this.code)}/actions`, {
        token: this.token,
        body,
        persist: true,
      });
      // The socket may have overtaken this answer with a later view.
      if (pushes === this.#pushes || view.version > this.view.version) this.#take(view);
      return true;
    } catch (problem) {
      toast(errorText(problem));
      this.#check();
      return false;
    } finally {
      this.#posting.delete(tap);
    }
  }

  close() {
    this.#closed = true;
    this.#disconnect();
    Object.values(this.#timers).forEach((timer) => clearTimeout(timer));
    document.removeEventListener("visibilitychange", this.#check);
    removeEventListener("online", this.#check);
  }

  #connect() {
    this.#disconnect();
    const live = (this.#socket = socket(
      `${roomPath(this.code)}/live?${this.#publicView ? "public" : "levels"}`,
    ));
    live.onopen = () => live.send(JSON.stringify({ token: this.token }));
    live.onmessage = (event) => this.#receive(JSON.parse(event.data));
    live.onclose = (event) => (GONE_CODES.includes(event.code) ? this.#giveUp() : this.#retry());
    this.#expectAnswer();
  }

  #disconnect() {
    clearTimeout(this.#timers.retry);
    clearTimeout(this.#timers.answer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /** A sleeping phone can lose its socket with no event, so ping it and wait for an answer. */
  #check = () => {
    if (document.hidden || this.#closed) return;
    if (!this.#socket) return this.#connect();
    if (this.#socket.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify({ ping: true }));
    this.#expectAnswer();
  };

  #expectAnswer() {
    clearTimeout(this.#timers.answer);
    this.#timers.answer = setTimeout(() => this.#retry(), ANSWER_MS);
  }

  #retry() {
    this.#disconnect();
    this.#timers.retry = setTimeout(() => this.#connect(), this.#retryMs);
    this.#retryMs = Math.min(this.#retryMs * 2, LAST_RETRY_MS);
    this.#socketWorks = false;
    if (!this.#polling) this.#pollUntilSocketWorks();
  }

  /** On some networks no socket ever opens, and an attempt may hang instead of failing. */
  async #pollUntilSocketWorks() {
    this.#polling = true;
    while (!this.#socketWorks && !this.#closed) {
      await this.#poll();
      await new Promise((done) => setTimeout(done, POLL_MS));
    }
    this.#polling = false;
  }

  async #poll() {
    const shown = this.view;
    const path = `${roomPath(this.code)}/view${this.#publicView ? "?public" : ""}`;
    try {
      const view = await request(path, { token: this.token });
      // The socket, or the answer to an action, may have brought a later view meanwhile.
      if (shown === this.view) this.#take(view);
    } catch (problem) {
      if (problem instanceof Refusal && [401, 404].includes(problem.status)) return this.#giveUp();
      if (shown !== this.view) return;
      this.online = false;
      if (problem instanceof Refusal && problem.status === CONFLICT) this.problem = problem;
      redraw();
    }
  }

  #giveUp() {
    if (this.#closed) return;
    this.close();
    this.#listeners.gone();
  }

  /** @param {any} message */
  #receive(message) {
    clearTimeout(this.#timers.answer);
    this.#retryMs = FIRST_RETRY_MS;
    this.#socketWorks = true;
    if (message.speaking) this.lastVoiceMs = performance.now();
    if ("level" in message) this.#listeners.level?.(message.level, message.speaking);
    if (!("version" in message)) return;
    this.#pushes += 1;
    this.#take(message);
  }

  /** @param {View} view */
  #take(view) {
    if (this.#closed) return;
    this.view = view;
    this.online = true;
    this.problem = null;
    this.#receivedMs = performance.now();
    for (const { id, code, values } of view.notices) {
      if (!this.#noticed.has(id)) toast(t(`notices.${code}`, values));
    }
    this.#noticed = new Set(view.notices.map(({ id }) => id));
    this.#listeners.changed?.(view);
    redraw();
  }

  /** @param {number} ms */
  #redrawIn(ms) {
    if (performance.now() + ms >= this.#clockDueMs) return;
    this.#clockDueMs = performance.now() + ms;
    clearTimeout(this.#timers.clock);
    this.#timers.clock = setTimeout(() => {
      this.#clockDueMs = Infinity;
      redraw();
    }, ms);
  }
}
