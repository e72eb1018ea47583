// Prints the stand-in and the module as one script. A page that fetches them file by file costs three times as much.

import { readdirSync, readFileSync } from "node:fs";
import ts from "typescript";

const FOLDERS = { "": "standin", "/modules/melee-sidecar": "../../module_js" };
const compilerOptions = { module: "commonjs", target: "esnext", removeComments: true, esModuleInterop: false };

/** Runs in the page. A file runs at once up to its first `await`, and only boot.js has one. */
function start(scripts, texts) {
  const loaded = {};
  const require = (path, from = "/") => {
    const { pathname } = new URL(path, parent.origin + from);
    if (!loaded[pathname]) {
      loaded[pathname] = {};
      scripts[pathname](loaded[pathname], (next) => require(next, pathname));
    }
    return loaded[pathname];
  };
  Object.assign(globalThis, { load: async (path) => require(path), read: async (path) => texts[path] });
  require("/boot.js");
}

const files = Object.entries(FOLDERS).flatMap(([route, folder]) => {
  const root = new URL(`${folder}/`, import.meta.url);
  const names = readdirSync(root, { recursive: true }).filter((name) => /\.(js|json|css)$/.test(name));
  return names.map((name) => [`${route}/${name}`, readFileSync(new URL(name, root), "utf8")]);
});
const isScript = ([path]) => path.endsWith(".js");
const scripts = files.filter(isScript).map(([path, source]) => {
  return `"${path}": async (exports, require) => {${ts.transpileModule(source, { compilerOptions }).outputText}}`;
});
const texts = Object.fromEntries(files.filter((file) => !isScript(file)));
console.log(`(${start})({${scripts.join(",\n")}}, ${JSON.stringify(texts)})\n//# sourceURL=all.js`);
