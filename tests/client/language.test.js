import assert from "node:assert/strict";
import { afterEach, test } from "node:test";
import ts from "typescript";
import { say, translateWith } from "../../module_js/client/language.js";
import { attackTitle } from "../../module_js/client/views/attack.js";
import { listed } from "../../module_js/client/words.js";
import { partsOf, phrases, sharedSyntax } from "../../tools/phrases.js";

afterEach(() => translateWith(() => undefined));

test("a translation may reorder its values, which stay as they are, and what it lacks stays English", () => {
  translateWith((key) => ({ "{0} attacks {1}": "{1} wird von {0} angegriffen" })[key], "de");
  const driver = { token: (name) => ({ name }), name: String };
  const attack = { attacker: "{1} $&", target: "Orc", kind: "melee" };
  assert.equal(attackTitle(driver, attack), "Orc wird von {1} $& angegriffen");
  assert.equal(attackTitle(driver, { ...attack, attacker: "Mer", kind: "shove" }), "Mer shoves Orc");
  assert.deepEqual([listed(["a", "b"]), say`constructor`], ["a und b", "constructor"]);
  assert.equal(phrases()["Waiting on {0}: {1}_"], "Waiting on {0}: {1}.");
});

test("the shared views have no English that cannot be translated", () => {
  const VIEWS = /^(client.(views.(?!icons)|ranks|map|words|squares)|bridge.(panel|errors|bridge))/;
  const NAMES = ["Escape", "Melee Sidecar", "Approve"];
  const english = sharedSyntax().filter(({ file, node }) => {
    if (!VIEWS.test(file) || !(ts.isStringLiteral(node) || ts.isTemplateLiteral(node))) return false;
    const [text, tag] = [partsOf(node).join("0"), node.parent.tag?.text];
    if (tag === "html") return />[^<]*[a-z]{2}|(label|title|placeholder)="[^"]*[a-z]/i.test(text);
    return !tag && /^[A-Z][a-z]|\b(the|for|is|it|by|of)\s/.test(text) && !NAMES.includes(text);
  });
  assert.deepEqual(
    english.map(({ file, node }) => `${file}: ${node.getText()}`),
    [],
  );
});
