// What this device keeps between visits. Where storage is refused, it lasts until a reload.

/** @type {Map<string, unknown>} */
const fallback = new Map();

/**
 * @param {string} name
 * @returns {any} Null when nothing is kept.
 */
export function recall(name) {
  if (fallback.has(name)) return fallback.get(name);
  try {
    return JSON.parse(localStorage.getItem(`igroskaz:${name}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value Null forgets it.
 */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(`igroskaz:${name}`);
    else localStorage.setItem(`igroskaz:${name}`, JSON.stringify(value));
  } catch {
    fallback.set(name, value);
  }
}
