/**
 * What is done on a D35E sheet besides attacking: casting and standing up provoke, and a Tumble or Concentration
 * check counts for the question that is open, or for the walk or spell that follows it.
 * @import { Seat } from "../../../bridge/seat.js"
 * @import { Found } from "../../play/find.js"
 * @import { Item35 } from "./sheet.js"
 * @typedef {{turn: string, early: Record<string, number>, asked?: string, defended?: boolean, hasCast?: boolean}} Doings
 */

import { isOutage, logError, messageOf } from "../../../bridge/errors.js";
import { hasTurn } from "../../../client/driver.js";
import { ask, askWhenFree, fights, tell, until, watch } from "../../fights.js";
import { findActor } from "../../play/find.js";
import { onHook } from "../../support/foreign.js";
import { t } from "../../support/text.js";
import { wrap } from "../wrap.js";
import { as35, down, levelOf, provokes, SKILLS, sheet } from "./sheet.js";

/** By creature. `early` has the checks that were rolled before anything asked for them. @type {Map<string, Doings>} */
const doings = new Map();
/** Actors whose conditions the module is setting: an undone fall is no standing up. @type {WeakSet<object>} */
const setting = new WeakSet();

/**
 * @param {Seat} fight
 * @param {string} id
 * @returns {Doings} of this turn
 */
function doingsOf({ id: combat, state }, id) {
  const turn = [combat, state.turn?.round, state.turn?.token].join();
  const known = doings.get(id);
  const current = known?.turn === turn ? known : { turn, early: {} };
  doings.set(id, current);
  return current;
}

/** @param {Actor.Implementation | null | undefined} actor */
function fighting(actor) {
  const found = findActor(actor);
  const fight = fights.get(found?.combat ?? "");
  if (!found || fight?.state.status !== "running" || fight.state.rules.system !== "3.5") return null;
  const { id } = found.creature;
  const can = (/** @type {string} */ action) => fight.token(id)?.actions?.some((each) => each.action === action);
  return { found, fight, id, can, onTurn: hasTurn(fight.state.turn, id) };
}

export function provokeFromTheSheet() {
  wrap("CONFIG.Item.documentClass.prototype.use", use);
  wrap("CONFIG.Actor.documentClass.prototype.rollSkill", rollSkill);
  onHook("updateActor", (/** @type {Actor.Implementation} */ changed, changes, _, /** @type {string} */ user) => {
    if (as35(changes).system?.attributes?.conditions?.prone === false) standUp(changed, user).catch(logError);
  });
  onHook("deleteActiveEffect", (/** @type {ActiveEffect} */ effect, _, /** @type {string} */ user) => {
    if ([...effect.statuses].includes("prone"))
      standUp(/** @type {Actor.Implementation} */ (effect.parent), user).catch(logError);
  });
  watch(() => fights.forEach(followQuestion));
}

/**
 * @this {Item35}
 * @param {Item35["use"]} wrapped
 * @param {Parameters<Item35["use"]>} args
 */
async function use(wrapped, ...args) {
  const goesOn = !provokes(this) || (await cast(args[1] ?? this.actor, this));
  return goesOn ? wrapped(...args) : undefined;
}

/**
 * The system's own hook does not say who rolled.
 * @this {Actor.Implementation}
 * @param {(skill: string, options?: object) => Promise<{total: number} | undefined>} wrapped
 * @param {[skill: string, options?: object]} args
 */
async function rollSkill(wrapped, ...args) {
  const roll = await wrapped(...args);
  if (roll) skillRolled(this, args[0], roll.total);
  return roll;
}

/**
 * @param {Actor.Implementation} actor
 * @param {string} condition
 * @param {boolean} on
 */
export async function setCondition(actor, condition, on) {
  // One that the sheet has no box for could never be unticked.
  if (!(condition in (as35(actor).system.attributes?.conditions ?? {}))) return;
  setting.add(actor);
  try {
    await as35(actor).update({ [`system.attributes.conditions.${condition}`]: on });
  } finally {
    setting.delete(actor);
  }
}

/**
 * Does an act, and waits for the attacks or the roll that it brings.
 * @param {Found} found
 * @param {string} label
 * @param {{action: string, level?: number}} fields
 * @param {() => unknown} [plainly]  does it where the sidecar cannot
 * @returns {Promise<boolean>} false if the user called it off
 */
async function act({ combat, creature }, label, fields, plainly) {
  try {
    const reply = await askWhenFree(
      { fight: combat, label },
      "token.act",
      { token: creature.id, ...fields },
      { rolls: true },
    );
    if (reply?.blocking) await until(combat, ({ revision, blocking }) => revision >= reply.revision && !blocking);
    return Boolean(reply);
  } catch (error) {
    tell({ text: t("d35e.plain", { label, reason: messageOf(error) }), warning: true });
    await plainly?.();
    return true;
  }
}

/**
 * @param {Actor.Implementation | null} actor
 * @param {Item35} item
 * @returns {Promise<boolean>} whether the item is still to be used
 */
async function cast(actor, item) {
  const caster = fighting(actor);
  if (!actor || !caster) return true;
  const { found, fight, id, can } = caster;
  const done = doingsOf(fight, id);
  const label = t("d35e.use", { name: fight.name(id), item: item.name });
  const defensively = item.type === "spell" && SKILLS.concentration in done.early && can("cast_defensively");
  // The button on the token HUD has already settled how this one is cast.
  const settled = done.defended && item.type === "spell";
  const fields = defensively ? { action: "cast_defensively", level: levelOf(item) } : { action: "provoke" };
  const wasDown = down(actor);
  if (!settled && !(await act(found, label, fields))) return false;
  Object.assign(done, { defended: false, hasCast: true });
  return Boolean(wasDown) || !down(actor);
}

/**
 * @param {Actor.Implementation} actor
 * @param {string} user  who made the change
 */
async function standUp(actor, user) {
  const riser = user === game.user.id && !setting.has(actor) ? fighting(actor) : null;
  // Out of turn, somebody is only putting the sheet right.
  if (!riser?.onTurn || sheet(actor)?.conditions?.includes("prone")) return;
  const { found, fight, id } = riser;
  if (!fight.token(id)?.conditions.includes("prone")) return;
  // It is still prone for the attacks that this provokes, and the sidecar's effect then stands it up.
  await setCondition(actor, "prone", true);
  const label = t("d35e.stand", { name: fight.name(id) });
  await act(found, label, { action: "stand" }, () => setCondition(actor, "prone", false));
}

/**
 * @param {Seat} fight
 * @returns {{skill: string, option: string}[]} the skills that would answer its open question
 */
const skillsAsked = ({ prompt }) =>
  (prompt?.options ?? []).flatMap(({ id, check }) =>
    check?.skill ? { skill: SKILLS[check.skill] ?? check.skill, option: id } : [],
  );

/**
 * @param {Actor.Implementation} actor
 * @param {string} skill  the system's id
 * @param {number} total
 */
function skillRolled(actor, skill, total) {
  const roller = fighting(actor);
  if (!roller) return;
  const { found, fight, id, can, onTurn } = roller;
  const done = doingsOf(fight, id);
  const asked = fight.prompt?.token === id && skillsAsked(fight).some((each) => each.skill === skill);
  const tumbles = skill === SKILLS.tumble && can("tumble");
  // After a spell has begun, Concentration is rolled to keep it in spite of a wound.
  const defends = skill === SKILLS.concentration && can("cast_defensively") && !done.hasCast && !fight.blocking;
  if (!asked && !(onTurn && (tumbles || defends))) return;
  done.early[skill] = total;
  if (asked) return followQuestion(fight);
  tell({ text: t(tumbles ? "d35e.tumbles" : "d35e.defends", { name: fight.name(id), total }), warning: false });
  if (!tumbles) return;
  ask(found.combat, "token.act", { token: id, action: "tumble" }).catch((error) => isOutage(error) || logError(error));
}

/** @param {Seat} fight */
function followQuestion(fight) {
  const { prompt } = fight;
  if (!prompt) return;
  const done = doingsOf(fight, prompt.token);
  for (const { skill, option } of skillsAsked(fight)) {
    // A question is seen again at every change, and covers only one spell.
    if (skill === SKILLS.concentration && done.asked !== prompt.id) {
      Object.assign(done, { asked: prompt.id, defended: true });
    }
    const total = done.early[skill];
    if (total === undefined) continue;
    delete done.early[skill];
    fight.answer(prompt, option, { roll: () => total });
  }
}
