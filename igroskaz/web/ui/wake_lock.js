// Keeps the screen lit, since a prompt on a locked phone is lost.

const REWIND_AFTER_SECONDS = 2;

/** @type {WakeLockSentinel | null} */
let lock = null;
/** @type {HTMLVideoElement | null} */
let film = null;

export function stayAwake() {
  // Browsers let go whenever the page is hidden, and some start again only on a tap.
  document.addEventListener("visibilitychange", light);
  document.addEventListener("click", light);
  light();
}

/** Whether the browser has promised. The film usually works too, but nothing tells if it does. */
export function surelyAwake() {
  return "wakeLock" in navigator && !film;
}

async function light() {
  if (document.hidden || (lock && !lock.released)) return;
  try {
    lock = await navigator.wakeLock.request("screen");
  } catch {
    // There is no wake lock on plain HTTP. A refusal to play is mended by the next tap.
    (film ??= silentFilm()).play().catch(() => {});
  }
}

/**
 * Safari sleeps through a film that loops by itself or has no sound track, and Chrome through a
 * small one. So this one is rewound by hand, has a silent track, and fills the page unseen.
 */
function silentFilm() {
  const video = document.createElement("video");
  Object.assign(video, { src: "/web/pictures/awake.mp4", className: "awake", playsInline: true });
  video.setAttribute("aria-hidden", "true");
  video.ontimeupdate = () => {
    if (video.currentTime > REWIND_AFTER_SECONDS) video.currentTime = 0;
  };
  document.body.append(video);
  return video;
}
