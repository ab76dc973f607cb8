// Finds the JavaScript that the oldest supported browsers lack. TypeScript says what each name is.

import ts from "typescript";

import { checkStyles } from "./styles.js";
import { entry, lacking } from "./support.js";

const SELECTING = ["closest", "matches", "querySelector", "querySelectorAll"];
const GUARDED = "Not in every browser"; // A comment with these words exempts the code that it precedes.

/**
 * @param {string[]} files
 * @param {import("typescript").CompilerOptions} options
 * @returns {{file: string, line: number, feature: string, browsers: string[]}[]}
 */
export function checkModules(files, options) {
  const program = ts.createProgram(files, options);
  const checker = program.getTypeChecker();
  const isBuiltIn = (symbol) =>
    symbol?.declarations?.some((each) => program.isSourceFileDefaultLibrary(each.getSourceFile()));

  /** The names of a type and of those that it extends, as the compatibility data spells them. */
  const owners = (type) => {
    if (type.isUnionOrIntersection()) return type.types.flatMap(owners);
    const apparent = checker.getApparentType(type);
    const name = checker.isTupleType(apparent) ? "Array" : (apparent.symbol?.name ?? "");
    const bases = (apparent.target ?? apparent).getBaseTypes() ?? [];
    const plain = name.replace(/^Readonly|Constructor$/g, "").replace(/.+\d+Array$/, "TypedArray");
    return [plain, ...bases.flatMap(owners)];
  };

  /** Where the data may list what a node uses. */
  const paths = (node) => {
    if (ts.isPropertyAccessExpression(node)) {
      const { name, expression } = node;
      const type = checker.getTypeAtLocation(expression);
      // Data from the server is untyped, so a method called on it may be an array's or a string's.
      const untyped = type.flags & ts.TypeFlags.Any && ts.isCallExpression(node.parent);
      if (!untyped && !isBuiltIn(checker.getSymbolAtLocation(name))) return [];
      const names = untyped ? ["Array", "String"] : [...owners(type), expression.getText()];
      const event = name.text.replace(/^on(\w+)/, "$1_event");
      return names.flatMap((owner) => [
        ["javascript", "builtins", owner, name.text],
        ...[name.text, `${name.text}_static`, event].map((member) => ["api", owner, member]),
      ]);
    }
    if (ts.isIdentifier(node) && node.parent.name !== node) {
      if (!isBuiltIn(checker.getSymbolAtLocation(node))) return [];
      return [["api"], ["api", "Window"], ["javascript", "builtins"]].map((at) => [
        ...at,
        node.text,
      ]);
    }
    if (ts.isRegularExpressionLiteral(node)) {
      if (/\(\?<[=!]/.test(node.text))
        return [["javascript", "regular_expressions", "lookbehind_assertion"]];
      if (/v[a-z]*$/.test(node.text)) return [["javascript", "builtins", "RegExp", "unicodeSets"]];
    }
    if (ts.isClassStaticBlockDeclaration(node)) {
      return [["javascript", "classes", "static", "initialization_blocks"]];
    }
    return [];
  };

  const found = [];
  for (const file of files) {
    const source = program.getSourceFile(file);
    const visit = (node) => {
      if (source.text.slice(node.getFullStart(), node.getStart()).includes(GUARDED)) return;
      const { line } = source.getLineAndCharacterOfPosition(node.getStart());
      const report = (feature, browsers) => {
        if (!browsers.length) return;
        found.push({ file, line: line + 1, feature, browsers });
      };
      const path = paths(node).find(entry);
      // `navigator.vibrate?.()` does no harm where there is no such function.
      const optional = node.parent?.questionDotToken && node.parent.expression === node;
      if (path && !(optional && !ts.isIdentifier(node)))
        report(path.slice(1).join("."), lacking(path));
      if (ts.isCallExpression(node) && SELECTING.includes(node.expression.name?.text)) {
        const [selector] = node.arguments;
        const problems = ts.isStringLiteralLike(selector)
          ? checkStyles(selector.text, "selectorList")
          : [];
        for (const { feature, browsers } of problems) report(feature, browsers);
      }
      ts.forEachChild(node, visit);
    };
    ts.forEachChild(source, visit);
  }
  return found;
}
