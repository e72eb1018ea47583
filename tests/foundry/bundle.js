// Prints the stand-in and the module as one script. A page that fetches them file by file costs three times as much.

import { readdirSync, readFileSync } from "node:fs";
import ts from "typescript";

const FOLDERS = { "": "standin", "/modules/melee-sidecar": "../../module_js" };
const compilerOptions = { module: "commonjs", target: "esnext", removeComments: true, esModuleInterop: false };

/** Runs in the page. A file runs at once up to its first `await`, and only boot.js has one. */
function start(files) {
  const loaded = {};
  const require = (path, from = "/") => {
    const { pathname } = new URL(path, location.origin + from);
    if (!loaded[pathname]) {
      loaded[pathname] = {};
      files[pathname](loaded[pathname], (next) => require(next, pathname));
    }
    return loaded[pathname];
  };
  globalThis.load = async (path) => require(path);
  require("/boot.js");
}

const files = Object.entries(FOLDERS).flatMap(([route, folder]) => {
  const root = new URL(`${folder}/`, import.meta.url);
  const names = readdirSync(root, { recursive: true }).filter((name) => name.endsWith(".js"));
  return names.map((name) => {
    const { outputText } = ts.transpileModule(readFileSync(new URL(name, root), "utf8"), { compilerOptions });
    return `"${route}/${name}": async (exports, require) => {${outputText}}`;
  });
});
console.log(`(${start})({${files.join(",\n")}})`);
