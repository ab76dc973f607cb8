// Keeps the screen lit, since a prompt on a locked phone is lost. Plain HTTP has no wake lock, so
// there an invisible video plays instead.

import { recall, remember } from "../core/local_storage.js";

const REWIND_AFTER_SECONDS = 2;

/** @type {{released: boolean} | null} */
let lock = null;
/** @type {HTMLVideoElement | null} */
let video = null;

export function stayAwake() {
  // Browsers release the lock when the page is hidden, and some grant it again only on a tap.
  document.addEventListener("visibilitychange", keepLit);
  document.addEventListener("click", keepLit);
  keepLit();
}

/** Whether a wake lock is in use. The video usually works too, but a page cannot tell. */
export function hasWakeLock() {
  return "wakeLock" in navigator && !video;
}

/** Whether the owner must choose: this iPhone stays lit only for a video that stops their music. */
export function costsMusic() {
  return !hasWakeLock() && isIos() && !audioSession();
}

/** @returns {boolean} */
export function prefersLitScreen() {
  return recall("lit-screen") ?? false;
}

/** @param {boolean} lit */
export function preferLitScreen(lit) {
  remember("lit-screen", lit);
  keepLit();
}

/** Not in every browser, so a failure falls back to the video. */
async function keepLit() {
  if (document.hidden || (lock && !lock.released)) return;
  try {
    lock = await navigator.wakeLock.request("screen");
    video?.pause();
  } catch {
    video ??= silentVideo();
    // An unmuted video stops the owner's music, but iOS ignores a muted one. An ambient session,
    // from iOS 16.4, plays beside the music.
    const session = isIos() && audioSession();
    if (session) session.type = "ambient";
    video.muted = !session && !(isIos() && prefersLitScreen());
    video.play().catch(() => {}); // The next tap tries again.
  }
}

/** An iPad says that it is a Mac, but no Mac has a touch screen. */
function isIos() {
  return /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
}

/**
 * An ambient session forbids recording, so it is left alone on a page that has a microphone.
 * @returns {{type: string} | undefined}
 */
function audioSession() {
  return navigator.mediaDevices ? undefined : /** @type {any} */ (navigator).audioSession;
}

/**
 * Safari dims the screen despite a video that loops or has no sound track, and Chrome despite a
 * small one. So this one is rewound by script, has a silent track, and invisibly fills the page.
 */
function silentVideo() {
  const video = document.createElement("video");
  Object.assign(video, { src: "/web/pictures/awake.mp4", className: "awake", playsInline: true });
  video.setAttribute("aria-hidden", "true");
  video.ontimeupdate = () => {
    if (video.currentTime > REWIND_AFTER_SECONDS) video.currentTime = 0;
  };
  document.body.append(video);
  return video;
}
