// Midi-QOL 13 on v13 and 14 on v14, as far as the order of an attack's events goes. Its own hooks are awaited.
// 13 has activity classes of its own; 14 wraps dnd5e's, keeps token documents, and takes an attack mode from its caller.

import { Hooks, listenersOf, sleep } from "../core.js";
import { byUuid } from "../documents.js";
import { rollDialog } from "../interface.js";

const ATTACK = "CONFIG.DND5E.activityTypes.attack.documentClass.prototype";
const DEFAULTS = {
  confirmAttackDamage: "none",
  autoCheckHit: "all",
  autoRollDamage: "onHit",
  enforceReactions: "all",
  recordAOO: "none",
};
const isFourteen = () => game.release.generation > 13;
const settings = () => ({ ...DEFAULTS, ...game.settings.get("midi-qol", "ConfigSettings") });

async function tell(name, workflow) {
  for (const listener of listenersOf(`midi-qol.${name}`)) await listener(workflow);
}

/** The owner's player, or else a GM, does `name` for that actor. */
function askOwner(actor, name, data, players = true) {
  const user =
    game.users.find((each) => players && each.active && !each.isGM && actor.testUserPermission(each)) ??
    game.users.find((each) => each.active && each.isGM);
  return user.query(`midi-qol.${name}`, { uuid: actor.uuid, ...data }, { timeout: 60000 });
}

const marker = (actor) => actor.effects.find(({ statuses }) => statuses.includes("reaction"));
const reactionsOf = (actor) =>
  actor.items.contents
    .flatMap((item) => item.system.activities.contents)
    .filter(({ activation }) => activation.type === "reaction");

const api = {
  hasUsedReaction: (actor) => Boolean(marker(actor)),
  async setReactionUsed(actor) {
    if (settings().enforceReactions === "none") return;
    await marker(actor)?.delete();
    await actor.createEmbeddedDocuments("ActiveEffect", [{ statuses: ["reaction"] }]);
  },
  removeReactionUsed: async (actor, force) => force && marker(actor)?.delete(),
  async completeActivityUse(activity, usage, dialog) {
    const { workflow } = (await activity.use(usage, dialog)) ?? {};
    await workflow?.over.promise;
    return workflow;
  },
};

class Workflow {
  aborted = false;
  over = Promise.withResolvers();
  hitTargetsEC = new Set();
  hitTargets = new Set();
  WorkflowState_Abort = isFourteen() ? undefined : () => {};

  constructor(activity, { targetUuids, workflowOptions } = {}) {
    Object.assign(this, { activity, actor: activity.actor, workflowOptions: { ...workflowOptions } });
    this.token = canvas.scene.tokens.find(({ actor }) => actor === activity.actor).object;
    this.setTargets(new Set(targetUuids?.map((uuid) => byUuid.get(uuid).object) ?? game.user.targets));
  }
  setTargets(tokens) {
    this.targets = new Set([...tokens].map((token) => (isFourteen() ? token.document : token)));
  }
  async performState(state) {
    if (state !== (this.WorkflowState_Abort ?? "midi-qol.Abort")) throw new Error("There is no such state");
    await tell("preAbort", this);
    this.over.resolve();
  }
  async finish() {
    await tell("postCleanup", this);
    this.over.resolve();
  }

  /** The target may react before the hit is settled. What a module has added to its listed armour class stays. */
  async checkHits() {
    const { total, isCritical, isFumble } = this.attackRoll;
    for (const target of this.targets) {
      const { actor } = target;
      const armour = () => actor.system.attributes.ac.value;
      const listed = this.targetDescriptors.find((each) => (each.actor ?? each.uuid) === actor.uuid);
      const extra = (listed?.ac ?? armour()) - armour();
      const hits = () => isCritical || (!isFumble && total >= armour() + extra);
      if (hits() && reactionsOf(actor).length && !marker(actor)) await askOwner(actor, "react");
      if (hits()) this.hitTargets.add(target);
    }
  }

  /** After a miss, and until damage is rolled, it is suspended and may never end. */
  async attackRolled(roll) {
    Object.assign(this, { attackRoll: roll, attackMode: roll.options.attackMode, isCritical: roll.isCritical });
    await byUuid.get(this.itemCardUuid).update({ content: roll.render(), formula: roll.formula });
    const checks = settings().autoCheckHit !== "none";
    this.hitTargets = new Set();
    if (checks) await this.checkHits();
    await tell("AttackRollComplete", this);
    const auto = this.workflowOptions.autoRollDamage ?? settings().autoRollDamage;
    if (auto !== "none" && (!checks || this.hitTargets.size)) await this.rollDamage();
    else if (!this.hitTargets.size && checks && this.workflowOptions.forceCompletion) await this.finish();
  }

  async rollDamage() {
    const config = { workflow: this, isCritical: this.isCritical };
    this.damageRolls = await this.activity.rollDamage(config, {}, { create: false });
    if (settings().confirmAttackDamage === "none") await this.applyDamage();
  }

  /** The GM's Hit or Miss, for which it has been suspended. */
  confirm(hit) {
    this.hitTargets = new Set(hit ? this.targets : []);
    return this.WorkflowState_RollConfirmed();
  }
  async WorkflowState_RollConfirmed() {
    await tell("preRollConfirmed", this);
    await this.applyDamage();
  }

  async applyDamage() {
    await tell("DamageRollComplete", this);
    for (const { actor } of this.hitTargets) await askOwner(actor, "harm", { by: this.damageRolls[0].total }, false);
    await this.finish();
  }
}

/** With a roll for each target, each workflow is begun without waiting for the last one's attack. */
async function use(wrapped, usage = {}, dialog = {}) {
  if (!settings().attackPerTarget) return useOnce.call(this, wrapped, usage, dialog);
  for (const { document } of game.user.targets) {
    const midiOptions = { targetUuids: [document.uuid], workflowOptions: { targetConfirmation: "never" } };
    await useOnce.call(this, wrapped, { midiOptions }, dialog);
  }
}

async function useOnce(wrapped, usage, dialog) {
  const workflow = new Workflow(this, usage.midiOptions);
  const { turns, turn } = game.combats.contents[0];
  const outOfTurn = this.rollAttack && settings().recordAOO !== "none" && turns[turn].actor !== this.actor;
  if (!workflow.workflowOptions.notReaction && (outOfTurn || this.activation.type === "reaction")) {
    if (marker(this.actor) && !(await rollDialog("Use another reaction?", ["Yes"]))) return undefined;
    await api.setReactionUsed(this.actor);
  }
  const results = await wrapped({ ...usage, workflow, subsequentActions: false }, dialog);
  workflow.itemCardUuid = results.message.uuid;
  workflow.workflowOptions.forceCompletion = Boolean(usage.midiOptions);
  globalThis.MidiQOL.latest = workflow;
  if (this.rollAttack) this.rollAttack({ workflow }, {}, {});
  else sleep(1).then(() => workflow.finish());
  return { ...results, workflow };
}

async function rollAttack(wrapped, config = {}, dialog = {}, message = {}) {
  const { workflow } = config;
  if (!workflow) return wrapped(config, dialog, message);
  const sources = { advantage: new Map(), disadvantage: new Map() };
  const adder = (mode) => ({ add: (source, label) => sources[mode].set(source, label) });
  workflow.attackRollModifierTracker = { advantage: adder("advantage"), disadvantage: adder("disadvantage") };
  const { optionalRulesEnabled, optionalRules } = settings();
  if (optionalRulesEnabled && optionalRules?.checkFlanking) sources.advantage.set("flanking");
  await tell("preAttackRoll", workflow);
  const [target] = workflow.targets;
  if (target?.actor.getFlag("midi-qol", "grants.disadvantage")) sources.disadvantage.set("granted");
  await tell("preAttackRollConfig", workflow);
  if (workflow.aborted) return [];

  const given = isFourteen() && workflow.workflowOptions.attackMode;
  const thrown = this.item.system.attackModes?.some(({ value }) => value === "thrown");
  Object.assign(config, { advantage: sources.advantage.size > 0, disadvantage: sources.disadvantage.size > 0 });
  config.attackMode = given || config.attackMode || this.attackMode || "oneHanded";
  const watching = Hooks.on("dnd5e.postRollConfiguration", (_rolls, _config, _dialog, { data }) => {
    workflow.targetDescriptors = data.system?.targets ?? data.flags.dnd5e.targets;
  });
  const rolls = await wrapped(config, { configure: Boolean(thrown && !given) }, { ...message, create: false });
  Hooks.off("dnd5e.postRollConfiguration", watching);
  if (!rolls) return null;
  await game.dice3d?.showForRoll(rolls[0], game.user);
  workflow.attackRolled(rolls[0]);
  return rolls;
}

const withUse = (Base) =>
  class extends Base {
    midiProperties = {};
    use(...args) {
      return use.call(this, super.use.bind(this), ...args);
    }
  };

function takeOverActivities() {
  const types = CONFIG.DND5E.activityTypes;
  const Attack = types.attack.documentClass;
  types.utility = { documentClass: withUse(types.utility.documentClass) };
  if (isFourteen()) {
    Attack.prototype.midiProperties = {};
    libWrapper.register("midi-qol", `${ATTACK}.use`, use);
    libWrapper.register("midi-qol", `${ATTACK}.rollAttack`, rollAttack);
    return;
  }
  class MidiAttack extends withUse(Attack) {
    rollAttack(...args) {
      return rollAttack.call(this, super.rollAttack.bind(this), ...args);
    }
  }
  types[game.settings.get("midi-qol", "ReplaceDefaultActivities") ? "attack" : "midiAttack"] = {
    documentClass: MidiAttack,
  };
}

/** Midi 14's own attacks of opportunity, which here only leave a line in the chat. */
function watchMoves(token, { passed }, options) {
  if (settings().opportunityAttacks !== "prompt" || options.midiOpportunity?.provokes === false) return;
  const foe = token.parent.tokens.find(({ disposition }) => disposition !== token.disposition);
  if (passed.cost && Hooks.call("midi-qol.preOpportunityAttack", token, foe, {}))
    ChatMessage.create({ flavor: "Midi offers an attack" });
}

/** A grappler's move is refused and made anew with its victim's, with only these of its options. */
function dragVictim(token, { origin, destination, method }, { midiDrag, midiOpportunity }) {
  const victim = byUuid.get(token.actor?.getFlag("midi-qol", "grappling"));
  if (midiDrag || !victim) return true;
  const { x, y } = destination;
  const behind = { x: x + victim._source.x - origin.x, y: y + victim._source.y - origin.y };
  const options = { midiDrag: true, midiOpportunity, constrainOptions: { ignoreTokens: true } };
  token.move({ x, y }, { ...options, method });
  victim.move(behind, options);
  return false;
}

export function init() {
  game.settings.register("midi-qol", "ConfigSettings", { scope: "world", default: {} });
  game.settings.register("midi-qol", "ReplaceDefaultActivities", { scope: "world", default: true });
  game.modules.get("midi-qol").version = `${game.release.generation}.0.0`;
  globalThis.MidiQOL = Object.assign(api, { Workflow });
  takeOverActivities();
  if (isFourteen()) for (const listener of [dragVictim, watchMoves]) Hooks.on("preMoveToken", listener);

  CONFIG.queries["midi-qol.harm"] = async ({ uuid, by }) => {
    const actor = byUuid.get(uuid);
    await actor.update({ "system.attributes.hp.value": Math.max(0, actor.system.attributes.hp.value - by) });
  };
  // Every reaction here is a Shield spell.
  CONFIG.queries["midi-qol.react"] = async ({ uuid }) => {
    const actor = byUuid.get(uuid);
    const [reaction] = reactionsOf(actor);
    if (!(await rollDialog("React?", [reaction.item.name]))) return;
    await reaction.use();
    await actor.update({ "system.attributes.ac.value": actor.system.attributes.ac.value + 5 });
  };
  Hooks.on("updateCombat", ({ turns, turn }) => {
    if (game.users.find((user) => user.active && user.isGM)?.isSelf) api.removeReactionUsed(turns[turn].actor, true);
  });
}
