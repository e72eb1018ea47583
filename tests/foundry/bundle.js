// Prints the stand-in and the module as one script. A page that fetches them file by file costs three times as much.
// It knows only the forms of import and export that they use, since compiling them properly takes ten seconds.

import { readdirSync, readFileSync } from "node:fs";

const FOLDERS = { "": "standin", "/modules/melee-sidecar": "../../module_js" };
const IMPORT = /^import\s*(\{[^}]*\}|\* as \w+|\w+)\s*from\s*(["'].+?["']);/gm;
const EXPORT_LIST = /(?<=^|[;}])export\s*\{([^}]*)\};?/gm;
const EXPORT = /^export (?=(?:async )?(?:function|const|class) (\w+))/gm;

/** Runs in the page. A file runs at once up to its first `await`, and only boot.js has one. */
function start(scripts, texts) {
  const [loaded, links] = [{}, []];
  const require = (path, from) => {
    const { pathname } = new URL(path, parent.origin + from);
    if (!loaded[pathname]) {
      const exports = {};
      loaded[pathname] = exports;
      const offer = (name, get) => Object.defineProperty(exports, name, { get, enumerable: true });
      const link = (next, bind) => {
        const other = require(next, pathname);
        try {
          bind(other);
        } catch {
          // The two import each other, and that one has not got so far yet.
          links.push(() => bind(other));
        }
      };
      scripts[pathname](offer, link);
    }
    return loaded[pathname];
  };
  globalThis.read = async (path) => texts[path];
  globalThis.load = async (path) => {
    const exports = require(path, "/");
    for (const link of links.splice(0)) link();
    return exports;
  };
  load("/boot.js");
}

/** "a, b as c" gives [["a", "a"], ["b", "c"]]. */
const pairs = (list) => [...list.matchAll(/([\w$]+)(?: as ([\w$]+))?/g)].map(([, name, as = name]) => [name, as]);

function imported(_, names, path) {
  if (names.startsWith("*")) return `let ${names.slice(5)}; _link(${path}, (_m) => { ${names.slice(5)} = _m });`;
  const bound = names.startsWith("{") ? pairs(names) : [["default", names]];
  const assignments = bound.map(([name, as]) => `${as} = _m.${name}`);
  return `let ${bound.map(([, as]) => as)}; _link(${path}, (_m) => { ${assignments} });`;
}

function asFunction(source) {
  const offered = [];
  const offer = (...names) => offered.push(...names.map(([name, as]) => `_offer("${as}", () => ${name});`)) && "";
  const body = source
    .replace(/^export (\{[^}]*\}) from (".+?");/gm, "import $1 from $2;\nexport $1;")
    .replace(/^export const (\{[^}]*\}) =/gm, "export $1;\nconst $1 =")
    .replace(IMPORT, imported)
    .replace(EXPORT, (_, name) => offer([name, name]))
    .replace(EXPORT_LIST, (_, list) => offer(...pairs(list)))
    .replace(/export default /, () => `${offer(["_default", "default"])}const _default = `)
    .replaceAll("await import(", "await globalThis.load(");
  return `async (_offer, _link) => { "use strict"; ${offered.join("")}\n${body}\n}`;
}

const files = Object.entries(FOLDERS).flatMap(([route, folder]) => {
  const root = new URL(`${folder}/`, import.meta.url);
  const names = readdirSync(root, { recursive: true }).filter((name) => /^(?!planarally).*\.(js|json|css)$/.test(name));
  return names.map((name) => [`${route}/${name}`, readFileSync(new URL(name, root), "utf8")]);
});
const isScript = ([path]) => path.endsWith(".js");
const scripts = files.filter(isScript).map(([path, source]) => `"${path}": ${asFunction(source)}`);
const texts = Object.fromEntries(files.filter((file) => !isScript(file)));
console.log(`(${start})({${scripts.join(",\n")}}, ${JSON.stringify(texts)})\n//# sourceURL=all.js`);
