/** Turns schemas/ into TypeScript declarations. */
import { readdirSync, readFileSync } from "node:fs";

const SCHEMAS = new URL("../../../schemas/", import.meta.url);

/** Packs add to these, so the members that the built-in ones give are not the only ones. */
const OPEN = {
  orders: "Record<string, string>",
  orderChanges: "Record<string, string | null>",
  rules: "{ preset?: string; system?: string; timeout?: number } & Record<string, unknown>",
  traits: "string[]",
};

/** Names for the parts that the schemas write in place. */
const PARTS = {
  Wall: "Walls[number]",
  Terrain: "Terrains[number]",
  Size: 'TokenState["size"]',
  Rank: 'TokenState["rank"]',
  Roll: 'Attack["roll"]',
  Consequence: 'NonNullable<Option["consequence"]>',
  Check: 'NonNullable<Option["check"]>',
  Action: 'NonNullable<TokenState["actions"]>[number]',
  Amendable: 'State["amendable"][number]',
  LogLine: 'NonNullable<Result["log"]>[number]',
  StoredEncounter: 'NonNullable<Result["encounters"]>[number]',
  Scenario: 'NonNullable<Result["scenario"]>',
};

/** @param {string} path */
const read = (path) => JSON.parse(readFileSync(new URL(path, SCHEMAS), "utf8"));

/** @param {string} definition */
const nameOf = (definition) =>
  definition === "terrain" ? "Terrains" : definition[0].toUpperCase() + definition.slice(1);

/** @type {(schema: any, definitions: Record<string, any>, indent?: string) => string} */
function typeOf(schema, definitions, indent = "") {
  if (schema.$ref === "update.json") return "Result";
  if (schema.$ref) {
    const name = schema.$ref.split("/").at(-1);
    if (schema.properties) return `${nameOf(name)} & ${objectOf(schema, definitions, indent)}`;
    return nameOf(name) + (isNullableObject(definitions[name]) ? " | null" : "");
  }
  const choices = schema.enum ?? ("const" in schema ? [schema.const] : null);
  if (choices) return choices.map((/** @type {unknown} */ choice) => JSON.stringify(choice)).join(" | ");
  const inner = (/** @type {any} */ part) => typeOf(part ?? {}, definitions, indent);
  const each = [schema.type ?? "unknown"].flat().map((type) => {
    if (type === "object" && schema.properties) return objectOf(schema, definitions, indent);
    if (type === "object") return `Record<string, ${inner(schema.additionalProperties)}>`;
    if (type !== "array") return type === "integer" ? "number" : type;
    const item = inner(schema.items);
    return item === "number" && schema.minItems === 2 ? "[number, number]" : `Array<${item}>`;
  });
  return each.join(" | ");
}

/** @param {any} schema */
const isNullableObject = (schema) => String(schema.type) === "object,null";

/** @type {(schema: any, definitions: Record<string, any>, indent: string) => string} */
function objectOf({ properties, required = [] }, definitions, indent) {
  const members = Object.entries(properties).map(([name, part]) => {
    const type = name === "traits" ? OPEN.traits : typeOf(part, definitions, `${indent}  `);
    return `${indent}  ${name}${required.includes(name) ? "" : "?"}: ${type};\n`;
  });
  return `{\n${members.join("")}${indent}}`;
}

/**
 * One shape for each value of `kind`, where the schema says what that value requires.
 * @type {(schema: any, definitions: Record<string, any>) => string}
 */
function unionOf({ properties, required, allOf }, definitions) {
  const claimed = [...required, ...allOf.flatMap((/** @type {any} */ branch) => branch.then.required)];
  const optional = Object.keys(properties).filter((name) => !claimed.includes(name));
  const shapes = allOf.map((/** @type {any} */ branch) => {
    const names = [...required, ...branch.then.required];
    const members = [...names, ...optional].map((name) => [name, branch.if.properties[name] ?? properties[name]]);
    const own = Object.fromEntries(members);
    return objectOf({ properties: own, required: names }, definitions, "");
  });
  return shapes.join(" | ");
}

export function declarations() {
  const { result: _, ...definitions } = read("definitions.json").$defs;
  const named = Object.entries(definitions).map(([name, schema]) => {
    const whole = isNullableObject(schema) ? { ...schema, type: "object" } : schema;
    const open = OPEN[/** @type {keyof typeof OPEN} */ (name)];
    return [nameOf(name), open ?? (name === "effect" ? unionOf : typeOf)(whole, definitions)];
  });
  const results = readdirSync(new URL("results", SCHEMAS)).filter((file) => read(`results/${file}`).$ref);
  const files = ["update.json", ...results.sort().map((file) => `results/${file}`)];
  const { type: _type, ...added } = Object.assign({}, ...files.map((file) => read(file).properties));
  const all = [
    ...named,
    ["Hello", typeOf(read("results/hello.json"), definitions)],
    ["Catalogue", objectOf(read("results/rules.list.json"), definitions, "")],
    [
      "Result",
      `View & { type: "result" | "update"; id?: string } & ${objectOf({ properties: added }, definitions, "")}`,
    ],
    ...Object.entries(PARTS),
  ];
  const heading = "// Written from schemas/ by `npm run generate`. Do not edit.\n";
  return [heading, ...all.map(([name, type]) => `export type ${name} = ${type};\n`)].join("\n");
}
