// The words of the language files, in the room's language unless this device chose another.

import { catalogue, request } from "./api.js";
import { redraw } from "./dom.js";
import { recall, remember } from "./local_storage.js";

/** @type {Map<string, Promise<object>>} */
const fetched = new Map();
/** @type {object} */
let words = {};
let wanted = "";
export let language = "en";

/**
 * All the words of a language.
 * @param {string} lang
 * @returns {Promise<any>}
 */
export function wordsOf(lang) {
  const known = fetched.get(lang);
  if (known) return known;
  const asked = request(`/words/${lang}`);
  fetched.set(lang, asked);
  asked.catch(() => fetched.delete(lang));
  return asked;
}

/** @param {string} roomLanguage */
export async function useLanguage(roomLanguage) {
  const own = recall("language");
  const lang = catalogue.languages.includes(own) ? own : roomLanguage;
  wanted = lang;
  const loaded = await wordsOf(lang);
  if (wanted !== lang || loaded === words) return;
  words = loaded;
  language = document.documentElement.lang = lang;
  document.title = t("screens.title");
  redraw();
}

/** @param {string} lang */
export function chooseLanguage(lang) {
  remember("language", lang);
  return useLanguage(lang);
}

/**
 * Forget this device's own language whenever the room, or the room's language, has changed.
 * @param {{code: string, lang: string}} room
 */
export function followRoomLanguage({ code, lang }) {
  if (recall("followed-language") !== `${code} ${lang}`) remember("language", null);
  remember("followed-language", `${code} ${lang}`);
  return useLanguage(lang);
}

/**
 * A language's name for itself.
 * @param {string} lang
 */
export function languageName(lang) {
  const name = new Intl.DisplayNames([lang], { type: "language" }).of(lang) ?? lang;
  return name[0].toLocaleUpperCase(lang) + name.slice(1);
}

/**
 * Whatever stands under a dotted key: a text, a list, a table, or nothing.
 * @param {string} key
 * @returns {any}
 */
export function lookUp(key) {
  return key.split(".").reduce((/** @type {any} */ tree, part) => tree?.[part], words);
}

/**
 * The text under a key, or under the first of several that has one. A table of plural forms is
 * chosen from by `count`. With no text at all, the key's last part stands in.
 * @param {string | string[]} keys
 * @param {Record<string, unknown>} [values]
 * @returns {string}
 */
export function t(keys, values = {}) {
  const tried = [keys].flat();
  let text = tried.map(lookUp).find((found) => found !== undefined);
  if (text && typeof text === "object") {
    text = text[new Intl.PluralRules(language).select(Number(values.count))] ?? text.other;
  }
  if (typeof text !== "string") return tried[0].replace(/.*\./, "").replaceAll("_", " ");
  return text.replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
}

/**
 * "Lena, Petya and Ivan".
 * @param {string[]} items
 */
export function formatList(items) {
  return new Intl.ListFormat(language).format(items);
}
