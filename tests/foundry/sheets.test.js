// Reading dnd5e and D35E sheets.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import * as d35e from "../../module_js/foundry/systems/d35e/sheet.js";
import { grappleTags, gripFigures } from "../../module_js/foundry/systems/dnd5e/grapples.js";
import { deedsOfCard, isRemote, tagsOf, useOf, waysOut } from "../../module_js/foundry/systems/dnd5e/items.js";
import { sheet, weapons } from "../../module_js/foundry/systems/dnd5e/sheet.js";
import { sensesOf } from "../../module_js/foundry/systems/generic.js";
import { useSheetNames } from "../../module_js/foundry/systems/names.js";

const LIST = "import json; from sidecar.wire.game import Game; print(json.dumps(Game().send({'type': 'rules.list'})))";
useSheetNames(JSON.parse(execFileSync(".venv/bin/python", ["-c", LIST], { cwd: new URL("../../", import.meta.url) })));

let rulesVersion = "modern";
globalThis.game = { settings: { settings: new Map([["dnd5e.rulesVersion"]]), get: () => rulesVersion } };

function item(type, name, { activities = [], system, ...rest } = {}) {
  const made = { id: name, type, name, getFlag() {}, ...rest, system: { ...system } };
  made.system.activities = { contents: activities.map((each) => ({ id: "a", name: "Use", item: made, ...each })) };
  return made;
}
const attack = (more) => ({ type: "attack", getActionType: () => "mwak", ...more });
const weapon = (name, reach, system, activity) =>
  item("weapon", name, { system: { equipped: true, range: { reach }, ...system }, activities: [attack(activity)] });
const feat = (name, more) => item("feat", name, more);
const from = (id) => ({ _stats: { compendiumSource: `Compendium.some.pack.Item.${id}` } });
const first = (each) => each.system.activities.contents[0];

function actor(items, { attributes, system, ...rest } = {}) {
  const figures = { hp: { max: 9 }, ac: { value: 12 }, movement: { walk: 30 }, ...attributes };
  return {
    name: "Ada",
    type: "character",
    flags: {},
    statuses: new Set(),
    items: { contents: items },
    system: { abilities: {}, traits: { size: "med" }, details: {}, attributes: figures, ...system },
    ...rest,
  };
}
const features = (...items) => sheet(actor(items)).features;
const reaches = (items, more) => [sheet(actor(items, more)).reach, ...sheet(actor(items, more)).reaches];

test("a feat is known by whatever is left of its English name", () => {
  const name = "Боевой заклинатель";
  for (const each of [
    feat("War Caster"),
    feat("War Caster (Legacy)"),
    feat("Mage de guerre [War Caster]"),
    feat(name, { identifier: "war-caster" }),
    feat(name, from("phbftWarCaster00")),
    feat(name, { flags: { babele: { originalName: "War Caster" } } }),
    feat(name, { flags: { ddbimporter: { originalName: "War Caster" } } }),
    feat(name, { flags: { plutonium: { hash: "war%20caster_phb" } } }),
  ]) {
    assert.deepEqual(features(each), ["war-caster"], JSON.stringify([each.name, each.flags]));
  }
  assert.deepEqual(features(feat(name, from("mmIncorporealMov"))), ["incorporeal"]);
  assert.deepEqual(features(feat(name, { flags: { core: { sourceId: "x.V1lW1vnrTpVTDr6o" } } })), ["pack-tactics"]);
});

test("a like name is not the feat", () => {
  assert.deepEqual(features(feat("Reactive Strike"), feat("Sentinel at Death's Door"), weapon("Sentinel", 5)), []);
  assert.deepEqual(features(feat("Defensive Tactics", from("phbrgrDefensiveT"))), []);
  assert.deepEqual(features(feat("Defensive Tactics: Escape the Horde")), ["escape-the-horde"]);
  assert.deepEqual(features(feat("", from("mmReactive000000"))), ["reactive"]);
  assert.deepEqual(features(feat("", from("mmPack0000000000")), item("spell", "Freedom of Movement")), []);
});

test("each item keeps its own edition, and the world's stands in", (context) => {
  context.after(() => {
    rulesVersion = "modern";
  });
  const editions = () =>
    [
      { system: { source: { rules: "2014" } } },
      { flags: { ddbimporter: { is2014: true } } },
      { system: { source: { rules: "2024" } } },
      from("phbftSentinel000"),
      {},
    ].flatMap((more) => features(feat("Sentinel", more)));
  const [old, revised] = ["sentinel", "sentinel-2024"];
  assert.deepEqual(editions(), [old, old, revised, revised, revised]);
  const surprised = () => sheet(actor([], { statuses: new Set(["surprised", "dodging", "hovering"]) })).conditions;
  assert.deepEqual(surprised(), ["dodging", "flying"]);
  rulesVersion = "legacy";
  assert.deepEqual(editions(), [old, old, revised, revised, old]);
  assert.deepEqual(surprised(), ["surprised", "dodging", "flying"]);
});

test("Polearm Master needs a fitting weapon in hand", () => {
  const has = (rules, held) => features(feat("Polearm Master", { system: { source: { rules } } }), held);
  const lance = weapon("Lance", 10, { properties: new Set(["hvy", "rch"]) });
  assert.deepEqual(has("2014", weapon("Coutille", 10, { type: { baseItem: "glaive" } })), ["polearm-master"]);
  assert.deepEqual(has("2024", weapon("Spear", 5)), ["polearm-master-2024"]);
  assert.deepEqual(has("2024", lance), ["polearm-master-2024"]);
  assert.deepEqual(has("2014", lance), []);
  assert.deepEqual(has("2014", weapon("Glaive", 10, { equipped: false })), []);
  assert.deepEqual(has("2024", weapon("Whip", 10, { properties: new Set(["rch"]) })), []);
});

test("each readied reach counts, but for an armed hero's fists and what is swung only at special times", () => {
  const [glaive, dagger] = [weapon("Glaive", 10), weapon("Dagger", 5)];
  const fist = weapon("Faust", 5, { equipped: false }, { attack: { type: { classification: "unarmed" } } });
  const horns = weapon("Horns", 5, { type: { value: "natural" } });
  assert.deepEqual(reaches([dagger, glaive]), [10, 5]);
  assert.deepEqual(reaches([fist, horns, weapon("Unarmed Strike", 5), glaive]), [10]);
  assert.deepEqual(reaches([horns, glaive], { type: "npc" }), [10, 5]);
  assert.deepEqual(reaches([glaive, weapon("Spear", 5, { quantity: 0 })]), [10]);
  assert.deepEqual(reaches([dagger, weapon("Tail", 15, {}, { activation: { type: "legendary" } })]), [5]);
  assert.deepEqual(reaches([dagger, weapon("Flail", 15, {}, { canUse: false })]), [5]);
  assert.deepEqual(reaches([weapon("Pike", 3, { range: { reach: 3, units: "m" } }, { type: "midiAttack" })]), [10]);
  const names = (...items) => weapons(actor(items)).map(({ name }) => name);
  assert.deepEqual(
    [names(fist, dagger), names(fist, glaive), names(fist)],
    [["Dagger", "Faust"], ["Glaive"], ["Faust"]],
  );
});

test("senses, hovering, immunities and the shield's worth", () => {
  const shield = item("equipment", "Shield", {
    system: { equipped: true, type: { value: "shield" }, armor: { value: 3 } },
  });
  const read = sheet(
    actor([shield], {
      attributes: { movement: { fly: 40, hover: true }, senses: { ranges: { truesight: 60 } } },
      system: { traits: { size: "med", ci: { value: new Set(["prone"]) } } },
      appliedEffects: [{ name: "See Invisibility" }],
    }),
  );
  assert.deepEqual(read.features, ["shield", "hover", "truesight", "see-invisibility"]);
  assert.deepEqual([read.immune, read.sheet.shield, read.speed, read.fly], [["prone"], 3, 0, 40]);
  const seen = (detectionModes) => sensesOf({ detectionModes });
  assert.deepEqual(seen([{ id: "seeInvisibility", enabled: true }]), ["see-invisibility"]);
  assert.deepEqual(seen({ seeInvisibility: { enabled: true } }), ["see-invisibility"]);
  assert.deepEqual(seen({ seeInvisibility: { enabled: false }, basicSight: { enabled: true } }), []);
});

test("a spell's effect is no creature, and a blank or frail NPC is one", () => {
  const npc = (system, more) => sheet(actor([], { type: "npc", system, ...more }));
  const nothing = { value: 0 };
  const frail = { attributes: { hp: { max: 1 } } };
  assert.equal(npc({ abilities: { int: nothing, wis: nothing, cha: nothing } }), null);
  assert.equal(npc({ details: { cr: null, type: { value: "custom" } } }, frail), null);
  assert.equal(npc({}, { name: "Spiritual Weapon (Mace)" }), null);
  assert.ok(npc({ details: { cr: 1, type: { value: "" } } }, { attributes: { hp: { max: 0 } } }));
  assert.ok(npc({ details: { cr: null, type: { value: "fey" } } }, frail));
});

test("what using an activity does", () => {
  const use = (type, name, activity) =>
    useOf(first(item(type, name, { activities: [{ type: "utility", ...activity }] })));
  const nothing = { does: [], may: [] };
  assert.deepEqual(use("feat", "Cunning Action"), { does: [], may: ["disengage"] });
  assert.deepEqual(use("feat", "Cunning Action", { name: "Cunning Action: Disengage" }).does, ["disengage"]);
  assert.deepEqual(use("feat", "Cunning Action", { name: "Dash" }), nothing);
  assert.deepEqual(use("feat", "Cunning Action", { id: "NiI5qEhg9TepZxMh", name: "Verstecken" }).does, ["hide"]);
  assert.deepEqual(use("feat", "Fokus", { id: "7xj7b6e8tDznDSrE" }).does, ["disengage", "dodge"]);
  assert.deepEqual(use("feat", "Patient Defense").does, ["dodge"]);
  assert.deepEqual(use("feat", "Uncanny Dodge", { name: "Uncanny Dodge" }), nothing);
  assert.deepEqual(use("spell", "Misty Step").does, ["teleport"]);
  assert.deepEqual(use("feat", "Misty Step (3/Day)", { type: "cast" }), nothing);
  assert.deepEqual(use("spell", "Teleportation Circle"), nothing);
  assert.deepEqual(deedsOfCard(feat("Nimble Escape")).may, ["disengage"]);
});

test("ways out are those at hand, beyond the Disengage that anybody has", () => {
  const step = (prepared) => item("spell", "Misty Step", { system: { method: "spell", prepared } });
  assert.deepEqual(waysOut(actor([step(1), feat("Nimble Escape"), feat("Cunning Action")])), [
    { deed: "disengage", name: "Nimble Escape" },
    { deed: "teleport", name: "Misty Step" },
  ]);
  assert.deepEqual(waysOut(actor([step(0), feat("Disengage"), feat("Dodge")])), []);
});

test("masteries, and attacks that a conjured thing makes", () => {
  const pike = (masteryOptions) => first(weapon("Pike", 10, { mastery: "push", masteryOptions }));
  const options = [{ value: "push" }, { value: "sap" }];
  assert.deepEqual([tagsOf(pike(options)), tagsOf(pike(options), "sap"), tagsOf(pike(null))], [["push"], ["sap"], []]);
  const spell = (name, value) => first(item("spell", name, { activities: [attack({ range: { value } })] }));
  const remote = [spell("Spiritual Weapon", 5), spell("Arme", 60), spell("Thorn Whip", 30)].map(isRemote);
  assert.deepEqual(remote, [true, true, false]);
});

const monster = (items, system) => ({
  type: "npc",
  statuses: new Set(),
  items: { contents: [item("attack", "Bite", { system: { actionType: "mwak" } }), ...items] },
  system,
});

test("D35E: feats, buffs, types and reach", () => {
  const has = (items, system = {}) => d35e.sheet(monster(items, system)).features;
  const buff = (active) => item("buff", "See Invisibility", { system: { active } });
  const translated = feat("Réflexes", { flags: { babele: { originalName: "Combat Reflexes" } } });
  assert.deepEqual(has([translated, feat("Blindsight 60 ft.")]), ["blindsight", "combat_reflexes"]);
  assert.deepEqual(has([feat("Blindsense"), feat("Uncanny Dodge"), item("spell", "True Seeing"), buff(false)]), []);
  assert.deepEqual(has([buff(true), feat("Improved Uncanny Dodge")]), ["see-invisibility", "unflankable"]);
  assert.deepEqual(has([], { details: { type: "Evil, Swarm" } }), ["swarm"]);
  assert.deepEqual(has([], { attributes: { creatureType: "ooze" } }), ["unflankable"]);
  const reach = (creatureType, given) =>
    d35e.sheet(monster([], { traits: { size: "lg", reach: given }, attributes: { creatureType } })).reach;
  assert.deepEqual([reach("giant"), reach("animal"), reach("animal", "10 ft.")], [10, 5, 10]);
});

test("D35E: what provokes, and Combat Casting", () => {
  const spell = (type, charges) => item("spell", "", { system: { activation: { type } }, charges });
  const carried = (consumableType) => item("consumable", "", { system: { consumableType } });
  assert.ok([spell("standard", 1), spell("round"), carried("potion"), carried("scroll")].every(d35e.provokes));
  assert.ok(![spell("swift", 1), spell("standard", 0), carried("wand"), feat("Rage")].some(d35e.provokes));
  const caster = monster([feat("Combat Casting")], { skills: { coc: { mod: 5 }, tmb: { mod: 2 } } });
  const modifiers = ["concentration", "tumble"].map((skill) => d35e.modifierOf(caster, { skill }));
  assert.deepEqual(modifiers, [9, 2]);
});

test("Protection needs a shield, and a monster's Protection and Riposte are other things", () => {
  const shield = item("equipment", "Shield", { system: { equipped: true, type: { value: "shield" } } });
  assert.deepEqual(features(feat("Protection"), feat("Maneuvers: Riposte")), ["riposte"]);
  assert.deepEqual(features(feat("Fighting Style: Protection"), shield), ["protection", "shield"]);
  const monsters = ["Protection", "Riposte"].map((name) => feat(name, { system: { type: { value: "monster" } } }));
  assert.deepEqual(features(...monsters, shield), ["shield"]);
});

test("a monster's hit grapples those that its description says, unless it takes a save", () => {
  const monster = actor([], { type: "npc", system: { skills: { ath: { passive: 14 } } } });
  const bite = (value) => first(weapon("Bite", 5, { description: { value } }, { actor: monster }));
  const read = (value) => [...grappleTags(bite(value)), ...Object.values(gripFigures([bite(value)])).filter(Boolean)];
  const sized = "A Medium or smaller foe is [Grappled apply=false] (escape DC [[lookup @skills.ath.passive]]).";
  assert.deepEqual(read(sized), ["grapple", 14, "medium"]);
  assert.deepEqual(read("It is grappled (escape DC 12), and so restrained."), ["restrain", 12]);
  assert.deepEqual(read("It bites one that is grappled or restrained."), []);
  assert.deepEqual(read("It must make a saving throw or be grappled (escape DC 12)."), []);
});

test("ignoring nonmagical difficult terrain is not ignoring all of it", () => {
  const ignoring = (kind) =>
    sheet(actor([], { attributes: { movement: { ignoredDifficultTerrain: new Set([kind]) } } }));
  assert.deepEqual(ignoring("nonmagical").features, ["ignores_nonmagical"]);
  assert.deepEqual(ignoring("all").features, ["ignores_difficult"]);
});

test("Devil's Sight is a sense, from an invocation or a devil's own senses", () => {
  const range = (...given) => sheet(actor(...given)).senses["devils-sight"];
  assert.equal(range([feat("Invocation: Devil's Sight")]), 120);
  assert.equal(range([], { attributes: { senses: { special: "unimpeded by magical Darkness" } } }), 120);
  assert.equal(range([]), 0);
});

test("hit points, attacks and their number are read where the sheet gives them plainly", () => {
  const labelled = (modifier, ...dice) => ({ labels: { modifier, damages: dice.map((formula) => ({ formula })) } });
  const arms = [
    weapon("Dagger", 5, {}, labelled("4", "1d4 + 2")),
    weapon("Glaive", 10, {}, labelled("5", "1d10 + 3", "1d6")),
    weapon("Odd", 5, {}, labelled("5", "max(1d4, 2)")),
    weapon("Bow", null, {}, { ...labelled("-1", "1d6 - 1"), getActionType: () => "rwak" }),
    weapon("Packed bow", null, { equipped: false }, { ...labelled("1", "1d6"), getActionType: () => "rwak" }),
  ];
  const { hp, to_hit, damage, attacks, strikes } = sheet(actor(arms)).sheet;
  assert.deepEqual([hp, to_hit, damage, strikes], [9, 5, "1d10+3+1d6", undefined]);
  assert.deepEqual(attacks.slice(1), [
    { name: "Dagger", to_hit: 4, damage: "1d4+2", reach: 5 },
    { name: "Bow", to_hit: -1, damage: "1d6-1", ranged: true },
  ]);
  const strikesOf = (name, value, more) =>
    sheet(actor([feat(name, { system: { description: { value } } })], more)).sheet.strikes;
  assert.equal(strikesOf("Multiattack", "<p>It makes three attacks: one with its bite and two with its claws.</p>"), 3);
  assert.equal(strikesOf("Multiattack", "It makes one [[/item .a1]] attack and two Claw attacks, or two shots."), 3);
  assert.equal(strikesOf("Multiattack", "It makes two attacks, only one of which can be a bite."), 2);
  assert.equal(strikesOf("Multiattack", "It makes as many bites as it has heads."), undefined);
  assert.equal(strikesOf("Extra Attack"), 2);
  assert.equal(strikesOf("Extra Attack", "", { classes: { fighter: { system: { levels: 11 } } } }), 3);
});
