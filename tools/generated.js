/** The files under module_js/client that are made from others. */
import { readFileSync } from "node:fs";
import { phrases } from "./phrases.js";
import { declarations } from "./protocol-types.js";

export const CLIENT = new URL("../module_js/client/", import.meta.url);
/** SHA-256 and HMAC, with what they import. A page on plain HTTP has no `crypto.subtle`. */
const HASHES = ["sha2", "hmac", "utils", "_md", "_u64"];
/** XChaCha20-Poly1305, likewise. */
const CIPHERS = ["chacha", "utils", "_arx", "_poly1305"];

/** @param {string} path */
const installed = (path) => readFileSync(new URL(`../node_modules/${path}`, import.meta.url), "utf8");

/**
 * A browser cannot resolve a package's name, and the source maps are not shipped.
 * @param {string} name
 * @param {string} path
 */
function library(name, path) {
  const { version, license } = JSON.parse(installed(`${name}/package.json`));
  const code = installed(`${name}/${path}`)
    .replace('from"preact"', 'from"./preact.js"')
    .replace(/\/\/# sourceMappingURL.*\s*/, "");
  return `/*! ${name} ${version}, ${license}: see LICENSE-${name.split("/").at(-1)}.txt */\n${code}`;
}

/** @type {(name: string, files: string[]) => Record<string, string>} */
function noble(name, files) {
  const typed = files.filter((file) => !file.startsWith("_"));
  return Object.fromEntries([
    ...files.map((file) => [`vendor/${name}/${file}.js`, library(`@noble/${name}`, `${file}.js`)]),
    ...typed.map((file) => [`vendor/${name}/${file}.d.ts`, `export * from "@noble/${name}/${file}.js";\n`]),
    [`vendor/LICENSE-${name}.txt`, installed(`@noble/${name}/LICENSE`)],
  ]);
}

/** @returns {Promise<Record<string, string>>} */
export async function generated() {
  return {
    "protocol.d.ts": await declarations(),
    "phrases.json": `${JSON.stringify(phrases(), null, 2)}\n`,
    "vendor/preact.js": library("preact", "dist/preact.module.js"),
    "vendor/hooks.js": library("preact", "hooks/dist/hooks.module.js"),
    "vendor/htm.js": library("htm", "dist/htm.module.js"),
    "vendor/preact.d.ts": 'export * from "preact";\n',
    "vendor/hooks.d.ts": 'export * from "preact/hooks";\n',
    "vendor/htm.d.ts": 'export { default } from "htm";\n',
    "vendor/LICENSE-preact.txt": installed("preact/LICENSE"),
    "vendor/LICENSE-htm.txt": installed("htm/LICENSE"),
    ...noble("hashes", HASHES),
    ...noble("ciphers", CIPHERS),
  };
}
