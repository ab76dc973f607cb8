// Keeps the screen lit, since a prompt on a locked phone is lost.

const REWIND_AFTER_SECONDS = 2;

/** @type {WakeLockSentinel | null} */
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

async function keepLit() {
  if (document.hidden || (lock && !lock.released)) return;
  try {
    lock = await navigator.wakeLock.request("screen");
  } catch {
    // There is no wake lock on plain HTTP. If the video is refused, the next tap tries again.
    (video ??= silentVideo()).play().catch(() => {});
  }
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
