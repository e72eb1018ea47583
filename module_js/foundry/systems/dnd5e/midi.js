/**
 * Midi-QOL 13 and 14. Its hooks are awaited, so an attack is declared in one, and its verdict and damage are ours.
 * @import { Probe, Reactions } from "../../types.js"
 * @import { Activity, D20Roll, Dialog, Process } from "./types.js"
 * @import { MidiApi, Targets, Workflow } from "./types.js"
 */

import { logError } from "../../../bridge/errors.js";
import { within } from "../../../client/tools.js";
import { spoken } from "../../../client/words.js";
import { fights } from "../../fights.js";
import { waitInLine } from "../../play/attack-queue.js";
import { prolonged } from "../../play/dice-animation.js";
import { findAll } from "../../play/find.js";
import { isOffered, offeredTarget } from "../../play/swing.js";
import { foreignSetting, onHook } from "../../support/foreign.js";
import { MODULE } from "../../support/text.js";
import { midiSettings, offersAttacks } from "../rivals.js";
import { AttackRoll, kindOf, meleeGrip, SPELL } from "./attack.js";
import { NO_DIALOG, sum } from "./saves.js";

const ID = "midi-qol";
/** A workflow that has broken off must not keep the next waiting for ever. */
const LINE_MS = 30000;

/** Each workflow's latest attack roll, until it has been made. @type {WeakMap<Workflow, AttackRoll>} */
const rolling = new WeakMap();
/** Rolls that wait for the GM to confirm them, and may be made again meanwhile. @type {WeakMap<Workflow, AttackRoll>} */
const unconfirmed = new WeakMap();
/** How the GM has settled a workflow. @type {WeakMap<Workflow, "confirmed" | "aborted">} */
const rulings = new WeakMap();
/** @type {WeakMap<Workflow, {promise: Promise<void>, resolve(): void}>} */
const endings = new WeakMap();

const api = () => (midiSettings() ? /** @type {{MidiQOL?: MidiApi}} */ (globalThis).MidiQOL : undefined);

/**
 * Midi 13 has sets of tokens, and 14 of their documents.
 * @param {Targets | undefined} targets
 */
function idsOf(targets) {
  return [...(targets?.documents ?? targets ?? [])].map((each) => ("document" in each ? each.document : each).uuid);
}

/** @param {Workflow} workflow */
function endingOf(workflow) {
  let resolve = () => {};
  /** @type {Promise<void>} */
  const promise = new Promise((done) => {
    resolve = done;
  });
  const ending = endings.get(workflow) ?? { promise, resolve };
  endings.set(workflow, ending);
  return ending;
}

/**
 * When it has applied its damage and effects, or been aborted. One that waits for a button may never end.
 * @param {Workflow} workflow
 */
export const endOf = (workflow) => endingOf(workflow).promise;

export function followWorkflows() {
  // An offer is taken whomever the roller happens to have targeted. After this, Midi reads the target's flags.
  onHook(`${ID}.preAttackRoll`, (/** @type {Workflow} */ workflow) => {
    const { activity } = workflow;
    const melee = kindOf(activity, meleeGrip(activity)) === "melee";
    if (!melee && activity.item.type !== "spell") return;
    const target = offeredTarget(activity.actor, melee ? "take" : SPELL)?.token?.object;
    if (target) workflow.setTargets(new Set([target]));
  });
  onHook(`${ID}.preAttackRollConfig`, declare);
  onHook(`${ID}.AttackRollComplete`, (/** @type {Workflow} */ workflow) => {
    const roll = rolling.get(workflow);
    rolling.delete(workflow);
    if (roll?.swing.attack?.critical_on_hit && verdictOf(roll, workflow).hit) workflow.isCritical = true;
    if (!roll) return;
    if (unconfirmed.has(workflow)) roll.matchKind(workflow.attackRoll).catch(logError);
    else conclude(roll, workflow).catch(logError).finally(roll.finish);
  });
  onHook(`${ID}.preRollConfirmed`, (/** @type {Workflow} */ workflow) => void rulings.set(workflow, "confirmed"));
  onHook(`${ID}.preAbort`, (/** @type {Workflow} */ workflow) => void rulings.set(workflow, "aborted"));
  for (const end of ["postCleanup", "preAbort"]) {
    onHook(`${ID}.${end}`, (/** @type {Workflow} */ workflow) => {
      endingOf(workflow).resolve();
      takeBack(workflow);
    });
  }
  // Midi 13 opens the dialog for any weapon that can be thrown, and takes no attack mode from its caller.
  onHook("dnd5e.preRollAttack", (/** @type {Process} */ config, /** @type {Dialog} */ dialog) => {
    const { workflow } = config;
    if (!workflow || (rolling.get(workflow)?.swing.attack?.cause ?? "action") === "action") return;
    config.attackMode = meleeGrip(workflow.activity) ?? config.attackMode;
    if (workflow.workflowOptions.meleeSidecar) Object.assign(dialog, NO_DIALOG);
  });
  onHook(`${ID}.preOpportunityAttack`, (/** @type {TokenDocument} */ mover) => {
    const rules = fights.get(findAll(({ token }) => token === mover)[0]?.combat)?.state.rules;
    return !(rules && offersAttacks(rules));
  });
}

/** @param {Workflow} workflow */
async function declare(workflow) {
  const again = unconfirmed.get(workflow);
  if (again) return giveEdges(again, workflow);
  const { activity, workflowOptions } = workflow;
  const usual = workflowOptions.attackMode ?? activity.attackMode;
  const mode = isOffered(activity.actor) ? meleeGrip(activity) : usual;
  const how = { mode, asks: true, workflow, token: workflow.token?.document.uuid, targets: idsOf(workflow.targets) };
  // Its roll for each target begins a workflow for each together, none of which confirms its target.
  const inTurn = activity.actor && workflowOptions.targetConfirmation === "never" && !rolling.has(workflow);
  const done = inTurn ? await waitInLine(/** @type {Actor.Implementation} */ (activity.actor)) : undefined;
  const roll = await AttackRoll.begin(activity, how);
  within(LINE_MS, Promise.resolve(roll && !roll.swing.calledOff && roll.told)).then(done);
  if (!roll) return;
  if (roll.swing.calledOff) {
    // Returning false would only make it a roll with no workflow.
    workflow.aborted = true;
    await workflow.performState(workflow.WorkflowState_Abort ?? `${ID}.Abort`);
    return;
  }
  roll.bringsDamage = true;
  giveEdges(roll, workflow);
}

/**
 * @param {AttackRoll} roll
 * @param {Workflow} workflow  which is about to make it
 */
function giveEdges(roll, workflow) {
  const { attackRollModifierTracker } = workflow;
  rolling.set(workflow, roll);
  for (const { rule, roll: edge } of roll.modifiers()) {
    if (edge !== "normal") attackRollModifierTracker[edge].add(`${MODULE}.${rule}`, spoken(rule));
  }
}

/**
 * No hook says that its dialog was closed.
 * @param {Workflow} workflow
 * @param {Promise<D20Roll[] | null | undefined>} rolled
 */
export async function watchRoll(workflow, rolled) {
  const rolls = await rolled;
  const roll = rolling.get(workflow);
  if (!rolls?.length) takeBack(workflow);
  // The target may take a while over its reaction.
  else if (roll) prolonged(roll.swing.found.combat, roll.swing.open, roll.told);
  return rolls;
}

/** @param {Workflow} workflow */
function takeBack(workflow) {
  const roll = rolling.get(workflow);
  rolling.delete(workflow);
  // Where a second roll is not made after all, the first stands.
  if (!unconfirmed.has(workflow)) roll?.swing.report("cancelled").finally(roll.finish);
}

/**
 * @param {AttackRoll} roll
 * @param {Workflow} workflow
 */
function verdictOf(roll, workflow) {
  const own = roll.judge(workflow.attackRoll);
  if (midiSettings()?.autoCheckHit === "none" && rulings.get(workflow) !== "confirmed") return own;
  const struck = [workflow.hitTargets, workflow.hitTargetsEC].flatMap(idsOf);
  // With no figures, a later change of armour class does not overrule it.
  return { ...own, hit: struck.includes(roll.swing.target?.id ?? ""), critical: workflow.isCritical, roll: undefined };
}

/**
 * A workflow that is dropped before the GM's ruling calls no hook, but its card is deleted.
 * @param {AttackRoll} roll
 * @param {Workflow} workflow
 */
function awaitRuling(roll, workflow) {
  unconfirmed.set(workflow, roll);
  const stop = onHook("deleteChatMessage", (/** @type {ChatMessage} */ { uuid }) => {
    if (uuid !== workflow.itemCardUuid || rulings.has(workflow)) return;
    rulings.set(workflow, "aborted");
    endingOf(workflow).resolve();
  });
  endOf(workflow).then(stop);
}

/**
 * @param {AttackRoll} roll
 * @param {Workflow} workflow  which has settled the hit, with the target's reactions
 */
async function conclude(roll, workflow) {
  const { swing } = roll;
  const confirms = (midiSettings()?.confirmAttackDamage ?? "none") !== "none";
  if (confirms) awaitRuling(roll, workflow);
  await roll.matchKind(workflow.attackRoll);
  endOf(workflow).then(() => Object.assign(roll, { bringsDamage: false }));
  annotate(roll, workflow, confirms).catch(logError);
  const damage = () => sum([...(workflow.damageRolls ?? []), ...(workflow.bonusDamageRolls ?? [])]);
  const first = verdictOf(roll, workflow);
  // A walk waits for an offered attack, and must not go on before the blow has had all its effects.
  if (confirms || (first.hit && swing.isOffered)) {
    await prolonged(swing.found.combat, swing.open, endOf(workflow));
    if (confirms) await endOf(workflow);
    unconfirmed.delete(workflow);
    if (rulings.get(workflow) === "aborted") return swing.report("cancelled");
    const { hit, ...details } = verdictOf(roll, workflow);
    return swing.report(hit, { ...details, damage: damage() });
  }
  await swing.report(first.hit, first);
  endOf(workflow).then(() => {
    if (AttackRoll.latestOf(roll.activity.actor) !== roll) return;
    // A macro or another module may have changed the verdict since.
    const { hit, critical } = verdictOf(roll, workflow);
    const dealt = hit ? damage() : null;
    if (hit !== null && hit !== first.hit) swing.amend(hit, { critical, damage: dealt });
    else if (dealt !== null) swing.reportDamage(dealt);
    else if (hit && !first.harmless) swing.amend(hit, { critical, harmless: true });
  });
}

/**
 * @param {AttackRoll} roll
 * @param {Workflow} workflow
 * @param {boolean} unconfirmed
 */
async function annotate({ note: reasons, swing }, { itemCardUuid }, unconfirmed) {
  const note = { ...reasons, unconfirmed };
  const card = game.messages.find(({ uuid }) => uuid === itemCardUuid);
  await (card ? card.setFlag(MODULE, "card", note) : swing.post(note));
}

/**
 * Midi 13 can be set to leave dnd5e's own activities alone.
 * @param {Activity} activity
 */
export function runs(activity) {
  return Boolean(api()) && "midiProperties" in activity && foreignSetting(ID, "EnableWorkflow") !== false;
}

/**
 * @param {Activity} activity
 * @param {TokenDocument.Implementation} target
 * @returns {Promise<boolean>} false if Midi would not make the attack
 */
export async function strike(activity, target) {
  const before = AttackRoll.latestOf(activity.actor);
  const workflowOptions = {
    autoRollAttack: true,
    fastForwardAttack: true,
    autoRollDamage: "onHit",
    fastForwardDamage: true,
    targetConfirmation: "never",
    attackMode: meleeGrip(activity),
    // The sidecar has spent it, and knows who has more than one.
    notReaction: true,
    meleeSidecar: true,
  };
  const midiOptions = { targetUuids: [target.uuid], ignoreUserTargets: true, workflowOptions };
  await api()?.completeActivityUse(activity, { midiOptions }, { ...NO_DIALOG });
  return AttackRoll.latestOf(activity.actor) !== before;
}

/** @returns {Reactions | null} */
export function reactions() {
  const midi = api();
  if (!midi) return null;
  return {
    isSpent: (actor) => Boolean(midi.hasUsedReaction(actor)),
    set: (actor, spent) => (spent ? midi.setReactionUsed(actor) : midi.removeReactionUsed(actor, true)),
  };
}

/** @returns {Probe[]} */
export function probes() {
  const calls = /** @type {const} */ ([
    "completeActivityUse",
    "hasUsedReaction",
    "setReactionUsed",
    "removeReactionUsed",
  ]);
  if (!midiSettings()) return [];
  return [
    ...calls.map((name) => /** @type {Probe} */ ([`MidiQOL.${name}`, typeof api()?.[name] === "function"])),
    ["MidiQOL.Workflow: RollConfirmed", "WorkflowState_RollConfirmed" in (api()?.Workflow?.prototype ?? {})],
  ];
}
