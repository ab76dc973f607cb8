// Lists what the pages use and the oldest supported browsers lack:
// `node scripts/browsers/check.js [FOLDER...]`, from the repository's root.

import { readFileSync } from "node:fs";
import { relative, resolve } from "node:path";

import ts from "typescript";

import { checkModules } from "./modules.js";
import { checkStyles } from "./styles.js";

const folders = process.argv.length > 2 ? process.argv.slice(2) : ["igroskaz"];
const files = (extension) =>
  folders.flatMap((each) => ts.sys.readDirectory(resolve(each), [extension]));

const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
const { options } = ts.parseJsonConfigFileContent(config, ts.sys, resolve("."));
// With the newest library, a recent built-in is recognised instead of being an unknown name.
const lib = ["lib.esnext.d.ts", "lib.dom.d.ts", "lib.dom.iterable.d.ts"];

const found = [
  ...checkModules(files(".js"), { ...options, lib }),
  ...files(".css").flatMap((file) =>
    checkStyles(readFileSync(file, "utf8")).map((each) => ({ file, ...each })),
  ),
];
const lines = found.map(
  ({ file, line, feature, browsers }) =>
    `${relative(".", file)}:${line}: ${feature} (${browsers.join(", ")})`,
);
for (const line of new Set(lines)) console.log(line);
process.exitCode = found.length ? 1 : 0;
