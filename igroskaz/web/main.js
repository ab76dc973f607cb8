// Decides what this device is: the table screen, a player's phone, or a guest who has yet to join.

import { loadCatalogue } from "./core/api.js";
import { show } from "./core/dom.js";
import { recall, remember } from "./core/local_storage.js";
import { useLanguage } from "./core/words.js";
import { openPublicTable } from "./screens/far.js";
import { codeForm } from "./screens/join.js";
import { openPhone } from "./screens/phone.js";
import { openTable } from "./screens/table.js";

const RETRY_MS = 2000;

async function open() {
  const code = decodeURIComponent(location.pathname).replaceAll("/", "").toUpperCase();
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (key) {
    // The address bar is on the big screen too, where every guest can read it.
    remember("host-key", key);
    history.replaceState(null, "", "/#table");
  }
  await useLanguage((await loadCatalogue()).lang);
  /** @type {string | null} */
  const hostKey = location.hash === "#table" ? recall("host-key") : null;
  if (code && location.search === "?table") openPublicTable(code);
  else if (code) await openPhone(code);
  else if (hostKey) await openTable(hostKey);
  else show(() => codeForm());
}

/** The page may have come from the cache while the host is still out of reach. */
function openWithRetries() {
  open().catch((problem) => {
    console.warn(problem);
    setTimeout(openWithRetries, RETRY_MS);
  });
}

/** On a phone, 100vh reaches under the toolbars, and 100dvh needs iOS 15.4 or Chrome 108. */
function measureScreen() {
  const height = CSS.supports("height: 100dvh") ? "100dvh" : `${innerHeight}px`;
  document.documentElement.style.setProperty("--screen-height", height);
}

measureScreen();
addEventListener("resize", measureScreen);
addEventListener("hashchange", () => location.reload());
if (!document.documentElement.hasAttribute("data-too-old")) openWithRetries();
