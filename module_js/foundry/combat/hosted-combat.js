/**
 * One started combat, as the bridge reads and changes it on the relay's tab.
 * @import { FightLink, HostedFight, Turn } from "../../bridge/host.js"
 * @import { Catalogue, Orders } from "../../client/protocol.js"
 * @import { Creature, SceneFrame } from "../types.js"
 */

import { hasCode, messageOf, refusal } from "../../bridge/errors.js";
import { hasRanks } from "../../client/ranks/ranks.js";
import { spelledOut } from "../../client/rules.js";
import { SidecarError } from "../../client/sidecar-client.js";
import { same } from "../../client/tools.js";
import { describe } from "../board/describe.js";
import { frameOf } from "../board/frame.js";
import { terrainOf, wallsOf } from "../board/map.js";
import { rosterOf, sceneOf, turnOf } from "../board/roster.js";
import { catalogue } from "../fights.js";
import { prolonged } from "../play/dice-animation.js";
import { rollerFor } from "../play/rolls.js";
import { worldOrders } from "../support/settings.js";
import { MODULE, t } from "../support/text.js";
import { adapter, withOwnSettings, worldRules } from "../systems/adapter.js";
import { useSheetNames } from "../systems/names.js";
import { Amendments } from "./amendments.js";
import { ChatRecord } from "./chat-record.js";
import { announceEffects, applyEffects } from "./effects.js";
import { problemsOf } from "./problems.js";
import { Reactions } from "./reactions.js";
import { unseatStrays } from "./riders.js";
import { Rollers } from "./rollers.js";
import { Rounds } from "./rounds.js";
import { Sightlines } from "./sightlines.js";
import { Statuses } from "./statuses.js";

/** @implements {HostedFight} */
export class HostedCombat {
  /** @type {Map<string, Creature>} */
  roster = new Map();
  /** @type {SceneFrame | null} */
  frame = null;
  sightlines = new Sightlines(this);

  #begun;
  #ranks = false;
  #status = "running";
  #catalogue = /** @type {Catalogue} */ ({});
  /** Turns that the tracker has been on since the last report. @type {Turn[]} */
  #visited = [];
  #rounds = new Rounds();
  #rollers = new Rollers(this);
  #amendments = new Amendments(this);
  #reactions = new Reactions(this);
  #statuses = new Statuses(this);
  #record = new ChatRecord(this);

  /** @param {Combat.Implementation} combat @param {FightLink} link @param {boolean} begun */
  constructor(combat, link, begun) {
    this.combat = combat;
    this.link = link;
    this.encounter = `${game.world.id.slice(0, 150)}.${combat.id}`;
    this.#begun = begun;
  }

  /** @type {HostedFight["opening"]} */
  async opening(known) {
    const scene = sceneOf(this.combat);
    await unseatStrays(scene);
    this.#catalogue = (await catalogue()) ?? (await Promise.reject(refusal("offline")));
    useSheetNames(this.#catalogue);
    const [rules, resume] = [known ? undefined : worldRules(this.#catalogue), this.#begun];
    [this.#ranks, this.#begun] = [hasRanks(known?.state.rules ?? rules ?? {}), false];
    this.#statuses = new Statuses(this);
    this.sightlines.forget();
    if (known) this.#rollers.inherit(known);
    return [{ rules, resume, tabletop: "foundry", title: [game.world.title, scene?.name].filter(Boolean).join(": ") }];
  }

  read() {
    const scene = sceneOf(this.combat);
    const before = this.frame?.grid;
    this.frame = frameOf(scene);
    // Another grid is reported with a sync.
    if (!same(before, this.frame?.grid)) this.sightlines.forget();
    if (!this.frame && !this.#ranks) {
      const scale = scene && t("problem.scale", { distance: scene.grid.distance, units: scene.grid.units });
      throw new SidecarError({ code: "unsupported", message: scale ?? t("problem.noScene") });
    }
    this.roster = rosterOf(this.combat, this.#ranks);
    /** @type {string[]} */
    const remarks = [];
    const tokens = [...this.roster.values()].flatMap((creature) => {
      try {
        const token = describe(creature, creature.token?.parent === scene ? this.frame : null);
        if (token) return { ...token, orders: this.#understood(token.orders) };
      } catch (error) {
        remarks.push(t("problem.unreadable", { name: creature.name, message: messageOf(error) }));
      }
      this.roster.delete(creature.id);
      return [];
    });
    const sides = Object.entries(worldOrders(this.#catalogue)).map(([side, each]) => [side, this.#understood(each)]);
    return { tokens, remarks, grid: this.frame?.grid, side_orders: Object.fromEntries(sides) };
  }

  /** Those of a pack that has gone are not sent, so that they are not taken for removed. @param {Orders} [orders] */
  #understood(orders = {}) {
    const isListed = (/** @type {[string, string]} */ [name, choice]) =>
      this.#catalogue.orders?.some((order) => order.name === name && order.choices.includes(choice));
    return Object.fromEntries(Object.entries(orders).filter(isListed));
  }

  readScenery() {
    const [scene, frame] = [sceneOf(this.combat), this.frame];
    this.sightlines.stale = true;
    return scene && frame ? { walls: wallsOf(scene, frame), terrain: terrainOf(scene, frame) } : {};
  }

  turn() {
    return turnOf(this.combat, this.roster);
  }

  /** A turn that is clicked past before it is reported still starts and ends things. */
  noteTurn() {
    const turn = this.turn();
    if (turn && !adapter().rerollsInitiative?.()) this.#visited.push(turn);
  }

  /** @type {HostedFight["turns"]} */
  turns(reported) {
    if (this.#rounds.isUndecided(this.combat, reported?.round)) return [];
    return [...this.#visited.splice(0), this.turn() ?? []].flat();
  }

  /** @param {Turn} turn */
  async setTurn({ token, round }) {
    const turn = this.combat.turns.findIndex(({ id }) => id === this.roster.get(token ?? "")?.combatant?.id);
    if (turn >= 0 && round > 0) await this.combat.update({ round, turn });
    this.#visited = this.#visited.filter((each) => each.token !== token || each.round !== round);
  }

  /** @param {string} id @param {Record<string, string | null>} changes */
  async setOrders(id, changes) {
    await this.roster.get(id)?.actor.setFlag(MODULE, "orders", changes);
  }

  /** @type {NonNullable<HostedFight["setSideOrders"]>} */
  setSideOrders = (orders) => game.settings.set(MODULE, "sideOrders", orders);

  /** @type {HostedFight["apply"]} */
  apply = (id, effects, walker) => applyEffects(this, id, effects, walker);

  /** @type {NonNullable<HostedFight["heard"]>} */
  heard = (update) => announceEffects(update, this.combat);

  /** @type {NonNullable<HostedFight["problems"]>} */
  problems = (state) => problemsOf(this, state?.rules, this.#ranks);

  /** @param {string} id */
  isMoving(id) {
    const movement = this.roster.get(id)?.token?.movement;
    return movement?.state !== "stopped" && Boolean(movement?.pending?.waypoints.length);
  }

  /** @type {HostedFight["roller"]} */
  roller(prompt, option) {
    const actor = this.roster.get(prompt.token)?.actor;
    const roll = actor && rollerFor(actor, prompt, option);
    return roll ? () => prolonged(this.combat.id ?? "", prompt.id, roll()) : null;
  }

  async beforeReport() {
    await this.#amendments.reportHitPoints();
    await this.#statuses.reportStanding();
  }

  async follow() {
    const { link } = this;
    this.#rollers.review(link.look());
    const { rules: stored, status } = link.look().state;
    // Ranks change who takes part, and a fight that was ended has missed its turns.
    if (hasRanks(stored) !== this.#ranks || status !== this.#status) link.changed("creatures");
    [this.#ranks, this.#status] = [hasRanks(stored), status];
    // What the game system has a setting for goes by that, whatever the fight was stored with or the table says.
    const rules = withOwnSettings(stored);
    const agree = same(spelledOut(this.#catalogue, rules), spelledOut(this.#catalogue, stored));
    if (!agree && status !== "ended") await link.send("scene.update", { rules });
    await this.#statuses.reportSources(link.look());
    await this.sightlines.follow(link.look());
    await this.#reactions.match(link.look());
    await this.#record.follow(link.look());
  }

  /** @type {NonNullable<HostedFight["intercept"]>} */
  intercept(request) {
    const { type } = request;
    const playsOn = type === "token.move" || type === "attack.declare";
    if (playsOn && this.#rounds.playOn(this.combat)) this.link.changed("creatures");
    this.sightlines.precede(request);
    if (type === "shove") return this.#rollers.shove(request);
    if (type === "damage") return this.link.run((seen) => this.#amendments.addDamage(request, seen));
    if (type === "prompt.extend") return this.link.run((seen) => this.#rollers.prolong(request, seen));
  }

  /** @type {HostedFight["send"]} */
  async send(request, seen) {
    const { type, fields, extras, send } = request;
    if (extras.wary) await this.#rollers.warn(request, seen);
    const result = await send(type, fields).catch((error) => {
      if (type !== "attack.declare" || !hasCode(error, "unknown_token")) throw error;
      return this.#rollers.attackUnseen(request, seen, error);
    });
    this.#rollers.note(request, seen);
    this.#amendments.note(request);
    return result;
  }
}
