/**
 * The shared views' words, which a tabletop may translate. `npm run generate` lists them in phrases.json.
 */

/** @type {(key: string) => unknown} */
let lookUp = () => undefined;
let tag = "en-GB";

/** The language's tag, for lists. */
export const language = () => tag;

/**
 * @param {(key: string) => unknown} translation gives a text for a key of phrases.json, or anything else for none
 * @param {string} [its] language's tag
 */
export function translateWith(translation, its = "en-GB") {
  [lookUp, tag] = [translation, its];
}

/** @param {readonly string[]} parts the English round each value, which is {0}, {1} and so on */
export const phraseOf = (parts) => parts.reduce((text, part, index) => `${text}{${index - 1}}${part}`);

/** A language file takes a dot for a step into a group. @param {string} phrase */
export const keyOf = (phrase) => phrase.replaceAll(".", "_");

/**
 * For a sentence with markup in it.
 * @type {<V>(parts: TemplateStringsArray, ...values: V[]) => (string | V)[]}
 */
export function sayWith(parts, ...values) {
  const phrase = phraseOf(parts);
  const translated = lookUp(keyOf(phrase));
  const pieces = (typeof translated === "string" ? translated : phrase).split(/\{(\d)\}/);
  return pieces.map((piece, index) => (index % 2 ? (values[Number(piece)] ?? "") : piece));
}

/** @type {(parts: TemplateStringsArray, ...values: unknown[]) => string} */
export const say = (parts, ...values) => sayWith(parts, ...values).join("");
