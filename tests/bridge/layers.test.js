// The linter's rules for the layers, tried on a small copy of the folders.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../../", import.meta.url));
const uses = (path) => `import { a as b } from "${path}.js";\n\nexport const a = () => b;\n`;
/** Each file's text, and the rule that it breaks. */
const FILES = {
  "module_js/client/sound": ["export const a = () => document.body;\n"],
  "module_js/bridge/sound": [uses("../client/sound")],
  "module_js/foundry/sound": [`${uses("../bridge/sound")}export const c = () => game.user;\n`],
  "module_js/planarally/sound": [uses("../bridge/sound")],
  "module_js/bridge/global": ["export const a = () => game.user;\n", "noUndeclaredVariables"],
  "module_js/client/global": ["export const a = () => globalThis.Hooks;\n", "noRestrictedGlobals"],
  "module_js/client/upward": [uses("../bridge/sound"), "noRestrictedImports"],
  "module_js/bridge/tabletop/upward": [uses("../../foundry/sound"), "noRestrictedImports"],
  "module_js/foundry/ui/across": [uses("../../planarally/sound"), "noRestrictedImports"],
  "module_js/planarally/across": [uses("../foundry/sound"), "noRestrictedImports"],
  "sidecar/table/across": [uses("../../module_js/foundry/sound"), "noRestrictedImports"],
  "module_js/foundry/hen": [uses("./egg"), "noImportCycles"],
  "module_js/foundry/egg": [uses("./hen"), "noImportCycles"],
};

test("the linter fails on each way of crossing a layer, and on no sound file", (t) => {
  const copy = mkdtempSync(`${tmpdir()}/melee-`);
  t.after(() => rmSync(copy, { recursive: true }));
  for (const name of ["biome.json", ".gitignore"]) copyFileSync(ROOT + name, `${copy}/${name}`);
  for (const [name, [text]] of Object.entries(FILES)) {
    mkdirSync(dirname(`${copy}/${name}`), { recursive: true });
    writeFileSync(`${copy}/${name}.js`, text);
  }
  const { status, stdout } = spawnSync(`${ROOT}node_modules/.bin/biome`, ["lint", "--reporter=github"], { cwd: copy });
  const found = Array.from(String(stdout).matchAll(/(\w+),file=(.+?)\.js/g), ([, rule, name]) => [
    name.replace(`${copy}/`, ""),
    rule,
  ]);
  const expected = Object.entries(FILES).flatMap(([name, [, rule]]) => (rule ? [[name, rule]] : []));
  assert.deepEqual([status, found.sort()], [1, expected.sort()]);
});
