/**
 * The checks of other packages' hooks. Only real play fires those, so they go by what this page has seen of it.
 * @import { Workflow } from "../systems/dnd5e/types.js"
 * @import { Check } from "./movement.js"
 */

import { onHook } from "../support/foreign.js";
import { MODULE, t } from "../support/text.js";

/** The latest verdict of each. @type {Map<string, boolean>} */
const verdicts = new Map();
/** The module or system that each is about. */
const PACKAGES = {
  uses: "dnd5e",
  damage: "dnd5e",
  saves: "dnd5e",
  midiOrder: "midi-qol",
  midiCard: "midi-qol",
  dice: "dice-so-nice",
};

/**
 * @template {unknown[]} A
 * @param {keyof typeof PACKAGES} key
 * @param {string} hook
 * @param {(...args: A) => boolean | undefined} judge  undefined if this time says nothing
 */
function watch(key, hook, judge) {
  onHook(hook, (/** @type {A} */ ...args) => {
    const verdict = judge(...args);
    if (verdict !== undefined) verdicts.set(key, verdict);
  });
}

/** @param {{total?: unknown}[] | undefined} rolls @param {{subject?: unknown} | undefined} about */
const areRolls = (rolls, about) => Number.isFinite(rolls?.[0]?.total) && Boolean(about?.subject);

export function watchOtherPackages() {
  watch("uses", "dnd5e.postUseActivity", (/** @type {{item?: unknown} | undefined} */ used) => Boolean(used?.item));
  watch("damage", "dnd5e.rollDamage", areRolls);
  watch("saves", "dnd5e.rollSavingThrow", areRolls);
  watch("dice", "diceSoNiceRollStart", (/** @type {string | undefined} */ id) => {
    const message = game.messages.get(id ?? "");
    return message && "_dice3danimating" in message;
  });

  /** @type {WeakMap<Workflow, string[]>} */
  const heard = new WeakMap();
  for (const hook of ["preAttackRoll", "preAttackRollConfig"]) {
    onHook(`midi-qol.${hook}`, (/** @type {Workflow} */ workflow) => {
      heard.set(workflow, [...(heard.get(workflow) ?? []), hook]);
    });
  }
  watch("midiOrder", "midi-qol.AttackRollComplete", (/** @type {Workflow} */ workflow) => {
    const [first, ...later] = heard.get(workflow) ?? [];
    const tracks = typeof workflow.attackRollModifierTracker?.advantage?.add === "function";
    return tracks && first === "preAttackRoll" && later.includes("preAttackRollConfig");
  });

  /** @type {WeakSet<object>} */
  const noted = new WeakSet();
  watch("midiCard", "updateChatMessage", (/** @type {ChatMessage.Implementation} */ message) => {
    if (noted.has(message)) return Boolean(message.getFlag(MODULE, "card"));
    if (message.getFlag(MODULE, "card")) noted.add(message);
  });
}

/** @returns {Record<string, Check>} */
export function sightingChecks() {
  const present = Object.entries(PACKAGES).filter(([, id]) => game.system.id === id || game.modules.get(id)?.active);
  return Object.fromEntries(present.map(([key]) => [key, () => verdicts.get(key) ?? t(`skip.${key}`)]));
}
