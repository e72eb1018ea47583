/** Every phrase that the shared code says, for translators. */
import { readdirSync, readFileSync } from "node:fs";
import ts from "typescript";
import { keyOf, phraseOf } from "../module_js/client/language.js";

/** Every node of the shared code's syntax. @returns {{file: string, node: ts.Node}[]} */
export function sharedSyntax() {
  return ["client/", "bridge/"].flatMap((name) => {
    const folder = new URL(`../module_js/${name}`, import.meta.url);
    const files = readdirSync(folder, { recursive: true }).filter((file) => /^(?!vendor).*\.js$/.test(file));
    return files.flatMap((file) => {
      const found = [];
      const visit = (node) => found.push({ file: name + file, node }) && ts.forEachChild(node, visit);
      visit(ts.createSourceFile(file, readFileSync(new URL(file, folder), "utf8"), ts.ScriptTarget.Latest, true));
      return found;
    });
  });
}

/** The text round a template's values. @param {ts.TemplateLiteral} template */
export const partsOf = ({ text, head, templateSpans }) =>
  head ? [head.text, ...templateSpans.map(({ literal }) => literal.text)] : [text];

export function phrases() {
  const said = sharedSyntax().filter(({ node }) => ["say", "sayWith"].includes(node.tag?.text));
  const english = said.map(({ node }) => phraseOf(partsOf(node.template))).sort();
  return Object.fromEntries(english.map((phrase) => [keyOf(phrase), phrase]));
}
