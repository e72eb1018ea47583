/** Turns schemas/ into TypeScript declarations. */
import { readdirSync, readFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const SCHEMAS = new URL("../schemas/", import.meta.url);

/** Packs add to these, so the members that the built-in ones give are not the only ones. */
const OPEN = {
  orders: "Record<string, string>",
  orderChanges: "Record<string, string | null>",
  rules: "{ preset?: string; system?: string; timeout?: number } & Record<string, unknown>",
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

const nameOf = (name) => (name === "terrain" ? "Terrains" : name[0].toUpperCase() + name.slice(1));
const read = (path) => JSON.parse(readFileSync(new URL(path, SCHEMAS), "utf8"));
const isNullableObject = (schema) => String(schema.type) === "object,null";

/** One shape for each value of `kind`, which the schema says with `if` and `then`. */
function effects({ properties, required, allOf }) {
  const claimed = [...required, ...allOf.flatMap((branch) => branch.then.required)];
  const optional = Object.keys(properties).filter((name) => !claimed.includes(name));
  const anyOf = allOf.map((branch) => {
    const names = [...required, ...branch.then.required];
    const members = [...names, ...optional].map((name) => [name, branch.if.properties[name] ?? properties[name]]);
    return { type: "object", properties: Object.fromEntries(members), required: names };
  });
  return { anyOf };
}

export async function declarations() {
  const { result: _, effect, ...definitions } = read("definitions.json").$defs;
  const results = readdirSync(new URL("results", SCHEMAS)).map((file) => read(`results/${file}`));
  const views = [read("update.json"), ...results.filter(({ $ref }) => $ref)];
  const kind = { type: { enum: ["result", "update"] }, id: { type: "string" } };
  const added = Object.assign({}, ...views.map(({ properties }) => properties), kind);
  const { $ref: _view, ...catalogue } = read("results/rules.list.json");
  const all = {
    ...definitions,
    effect: effects(effect),
    hello: read("results/hello.json"),
    catalogue: { ...catalogue, type: "object" },
    result: { $ref: "view", properties: added, required: ["type"] },
    ...Object.fromEntries(Object.entries({ ...OPEN, ...PARTS }).map(([name, tsType]) => [name, { tsType }])),
  };
  /** References go by name, and whatever only validates or documents is left out. */
  const plain = (key, part) => {
    if (key === "traits") return { tsType: "string[]" };
    if (!(part?.$ref || part?.type) || (part.type?.constructor === Object && !part.$ref)) return part;
    const { $ref, title: _title, description: _about, examples: _examples, ...schema } = part;
    if (["number", "integer"].includes(schema.items?.type) && schema.minItems === 2)
      return { ...schema, items: [schema.items, schema.items], maxItems: 2 };
    const { allOf: _allOf, minItems: _least, maxItems: _most, ...shape } = schema;
    if (!$ref) return shape.properties ? shape : { additionalProperties: true, ...shape };
    const name = $ref.endsWith("update.json") ? "result" : $ref.split("/").at(-1);
    const named = { tsType: isNullableObject(all[name]) ? `(${nameOf(name)} | null)` : nameOf(name) };
    return shape.properties ? { allOf: [named, { ...shape, type: "object" }] } : named;
  };
  const options = { bannerComment: "", additionalProperties: false, style: { printWidth: 120 } };
  const types = Object.entries(all).map(([name, schema]) => {
    const whole = isNullableObject(schema) ? { ...schema, type: "object" } : schema;
    return compile(JSON.parse(JSON.stringify(whole), plain), nameOf(name), options);
  });
  return ["// Written from schemas/ by `npm run generate`. Do not edit.\n", ...(await Promise.all(types))].join("\n");
}
