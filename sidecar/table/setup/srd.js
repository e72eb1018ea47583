/**
 * Creatures for the picker. Each has its usual melee attack, and its longest reach.
 * The figures are from the System Reference Document 5.1; see ATTRIBUTION, which is shown beside the picker.
 * @import { Size, Token } from "../../client/protocol.js"
 */

export const ATTRIBUTION =
  'This work includes material taken from the System Reference Document 5.1 ("SRD 5.1") by Wizards of the Coast LLC ' +
  "and available at https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed under the " +
  "Creative Commons Attribution 4.0 International License available at " +
  "https://creativecommons.org/licenses/by/4.0/legalcode.";

/**
 * Name, size, challenge, speed, AC, attack bonus, damage, Strength save, Dexterity save, and the rest.
 * @type {[string, Size, number, number, number, number, string, number, number, Partial<Token>?][]}
 */
const ROWS = [
  [
    "Adult black dragon",
    "huge",
    14,
    40,
    19,
    11,
    "2d10+6+1d8",
    6,
    7,
    { reach: 15, fly: 80, dex_mod: 2, traits: ["blindsight"] },
  ],
  ["Bugbear", "medium", 1, 30, 16, 4, "2d8+2", 2, 2, { traits: ["shield"] }],
  ["Gelatinous cube", "large", 2, 15, 6, 4, "3d6", 2, -4, { traits: ["blindsight"] }],
  ["Ghost", "medium", 4, 0, 11, 5, "4d6+3", -2, 1, { fly: 40, traits: ["incorporeal"], conditions: ["flying"] }],
  ["Goblin", "small", 0.25, 30, 15, 4, "1d6+2", -1, 2, { traits: ["shield"] }],
  ["Guard", "medium", 0.125, 30, 16, 3, "1d6+1", 1, 1, { traits: ["shield"] }],
  ["Hill giant", "huge", 5, 40, 13, 8, "3d8+5", 5, -1, { reach: 10 }],
  ["Hydra", "huge", 8, 30, 15, 8, "1d10+5", 5, 1, { reach: 10 }],
  ["Knight", "medium", 3, 30, 18, 5, "2d6+3", 3, 0],
  ["Kobold", "small", 0.125, 30, 12, 4, "1d4+2", -2, 2],
  ["Ogre", "large", 2, 40, 11, 6, "2d8+4", 4, -1],
  ["Orc", "medium", 0.5, 30, 13, 5, "1d12+3", 3, 1],
  ["Otyugh", "large", 5, 30, 14, 6, "2d8+3", 3, 0, { reach: 10 }],
  ["Skeleton", "medium", 0.25, 30, 13, 4, "1d6+2", 0, 2],
  ["Stirge", "tiny", 0.125, 10, 14, 5, "1d4+3", -3, 3, { fly: 40 }],
  ["Swarm of rats", "medium", 0.25, 30, 10, 2, "2d6", -1, 0, { reach: 0, traits: ["swarm"] }],
  ["Tarrasque", "gargantuan", 30, 40, 25, 19, "4d12+10", 10, 0, { reach: 20, traits: ["blindsight"] }],
  ["Troll", "large", 5, 30, 15, 7, "2d6+4", 4, 1],
  ["Veteran", "medium", 3, 30, 17, 5, "1d8+3", 3, 1],
  ["Warhorse", "large", 0.5, 60, 11, 6, "2d6+4", 4, 1],
  ["Wolf", "medium", 0.25, 40, 13, 4, "2d4+2", 1, 2],
  ["Zombie", "medium", 0.25, 20, 8, 3, "1d6+1", 1, -2],
];

export const CREATURES = ROWS.map(([name, size, cr, speed, ac, to_hit, damage, str_save, dex_save, rest]) => ({
  name,
  size,
  cr,
  speed,
  proficiency: Math.floor((Math.max(cr, 1) + 7) / 4),
  dex_mod: dex_save,
  sheet: { ac, to_hit, damage, str_save, dex_save },
  ...rest,
}));
