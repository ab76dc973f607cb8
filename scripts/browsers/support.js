// Which features the oldest supported browsers lack, according to MDN's browser-compat-data.

import { createRequire } from "node:module";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

export const OLDEST = { safari_ios: 15, chrome: 90, chrome_android: 90 };

/** @param {string[]} path As in ["css", "properties", "inset"]. */
export function entry(path) {
  return path.reduce((tree, key) => (tree && Object.hasOwn(tree, key) ? tree[key] : null), data);
}

/**
 * The oldest browsers that lack a feature, each with the version that brought it.
 * @param {string[]} path A feature that the data does not list counts as supported.
 * @param {(prefix: string) => boolean} [hasPrefixed] Whether a prefixed form is written too.
 * @returns {string[]}
 */
export function lacking(path, hasPrefixed = () => false) {
  const support = entry(path)?.__compat?.support;
  if (!support) return [];
  return Object.entries(OLDEST).flatMap(([browser, version]) => {
    const statements = [support[browser] ?? []].flat();
    const number = (text) => parseFloat(String(text).replace("≤", ""));
    const works = statements.some(
      (each) =>
        number(each.version_added) <= version &&
        !(number(each.version_removed) <= version) &&
        !each.flags &&
        !each.alternative_name &&
        (!each.prefix || hasPrefixed(each.prefix)),
    );
    return works ? [] : [`${browser} ${statements[0]?.version_added || "never"}`];
  });
}
