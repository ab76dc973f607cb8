// Finds the CSS that the oldest supported browsers lack.

import * as css from "css-tree";

import { entry, lacking } from "./support.js";

// A browser that ignores these shows a page that is only a little plainer.
const COSMETIC = new Set([
  "-webkit-tap-highlight-color",
  "-webkit-touch-callout",
  "break-after",
  "cursor",
  "hyphens",
  "overscroll-behavior",
  "resize",
  "scrollbar-color",
  "scrollbar-width",
  "text-size-adjust",
  "text-wrap",
]);
const SAFE_ALIGNMENT = ["css", "properties", "justify-content", "flex_context", "safe_unsafe"];
const UNITS = [
  [/^cq/, "container_query_length_units"],
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^sv/, "viewport_percentage_units_small"],
  [/^lv/, "viewport_percentage_units_large"],
];

/**
 * @param {string} source
 * @param {"stylesheet" | "selectorList"} [context]
 * @returns {{line: number, feature: string, browsers: string[]}[]}
 */
export function checkStyles(source, context = "stylesheet") {
  const found = [];
  const report = (node, feature, browsers) => {
    if (browsers.length) found.push({ line: node.loc.start.line, feature, browsers });
  };
  const tree = css.parse(source, { context, positions: true, parseCustomProperty: true });
  css.walk(tree, function (node) {
    if (node.type === "Atrule") {
      if (node.name === "supports" || node.name === "page") return this.skip;
      report(node, `@${node.name}`, lacking(["css", "at-rules", node.name]));
    } else if (node.type === "Feature") {
      report(node, `(${node.name})`, lacking(["css", "at-rules", "media", node.name]));
    } else if (node.type === "FeatureRange") {
      report(node, "a range in @media", lacking(["css", "at-rules", "media", "range_syntax"]));
    } else if (node.type === "NestingSelector" || (node.type === "Rule" && this.rule)) {
      report(node, "nesting", lacking(["css", "selectors", "nesting"]));
    } else if (node.type === "PseudoClassSelector" || node.type === "PseudoElementSelector") {
      // Without this selector a browser draws its own focus ring, but drops the rest of a list.
      const alone = this.rule?.prelude.children.size === 1;
      if (node.name === "focus-visible" && alone) return;
      report(node, `:${node.name}`, lacking(["css", "selectors", node.name]));
    } else if (node.type === "Declaration" && this.block) {
      const siblings = this.block.children.toArray().filter(({ type }) => type === "Declaration");
      if (isCosmetic(node) || hasFallback(node, siblings)) return;
      for (const [feature, browsers] of features(node, siblings)) report(node, feature, browsers);
    }
  });
  return found;
}

function isCosmetic({ property }) {
  return COSMETIC.has(property) || COSMETIC.has(property.replace("-webkit-", ""));
}

/** A value with `var()` is accepted unread, so it overrides a fallback and only then fails. */
function hasFallback(node, siblings) {
  if (node.property.startsWith("--") || css.generate(node.value).includes("var(")) return false;
  return siblings
    .slice(0, siblings.indexOf(node))
    .some(({ property }) => property === node.property);
}

function features({ property, value }, siblings) {
  const prefixed = (prefix) => siblings.some((other) => other.property === prefix + property);
  const found = [[property, lacking(["css", "properties", property], prefixed)]];
  // The data lists no values for a prefixed form.
  if (found[0][1].length || prefixed("-webkit-")) return found;
  css.walk(value, ({ type, name, unit }) => {
    if (type === "Identifier") {
      found.push([
        `${property}: ${name}`,
        lacking(["css", "properties", property, name], prefixed),
      ]);
      if (name === "safe") found.push(["safe alignment", lacking(SAFE_ALIGNMENT)]);
    } else if (type === "Dimension") {
      const key = UNITS.find(([pattern]) => pattern.test(unit))?.[1] ?? unit;
      found.push([`the unit ${unit}`, lacking(["css", "types", "length", key])]);
    } else if (type === "Function") {
      const groups = [[], ["color"], ["gradient"], ["image"], ["basic-shape"], ["easing-function"]];
      const path = groups.map((group) => ["css", "types", ...group, name]).find(entry);
      if (path) found.push([`${name}()`, lacking(path)]);
    }
  });
  return found;
}
