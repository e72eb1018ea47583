/**
 * A fight's creatures as the sidecar can take them: told apart by name, and the odd ones tamed or left out.
 * @import { Token } from "../../client/protocol.js"
 * @import { Creature, Frame } from "../types.js"
 * @import { Oddity } from "../../client/tame.js"
 */

import { tellApart } from "../../client/numbering.js";
import { shortened, tame } from "../../client/tame.js";
import { listed } from "../../client/words.js";
import { messageOf, t } from "../support/text.js";
import { describe } from "./describe.js";

export class Survey {
  /** The names that the sidecar has been given. @type {Map<string, string>} */
  names = new Map();
  /** Each creature as last described, and what the GM is to be told of it. */
  #found = /** @type {Map<string, {name: string, described?: string, remark?: string, refused?: boolean}>} */ (
    new Map()
  );

  /** Which creatures are not played as Foundry has them. */
  get remarks() {
    return [...this.#found.values()].flatMap(({ remark }) => remark ?? []);
  }

  /**
   * @param {Map<string, Creature>} roster
   * @param {Scene.Implementation | null} scene
   * @param {Frame | null} frame
   */
  take(roster, scene, frame) {
    for (const id of this.#found.keys()) if (!roster.has(id)) this.#found.delete(id);
    const all = [...roster.values()].flatMap(
      (one) => this.#read(one, one.token?.parent === scene ? frame : null) ?? [],
    );
    const tokens = new Map(all.map((token) => [token.id, token]));
    this.names = tellApart(all, (id) => this.names.get(id));
    for (const token of all) {
      token.name = this.names.get(token.id);
      const mount = tokens.get(token.mount ?? "");
      if (token.mount && (!mount || mount.mount)) token.mount = null;
    }
    return tokens;
  }

  /**
   * Leaves a creature out until something about it changes.
   * @param {string} id
   * @param {string} reason
   */
  refuse(id, reason) {
    const found = this.#found.get(id);
    if (found) Object.assign(found, { refused: true, remark: t("problem.leftOut", { name: found.name, reason }) });
  }

  /**
   * @param {Creature} creature
   * @param {Frame | null} frame
   * @returns {Token | null}
   */
  #read(creature, frame) {
    const [id, name] = [creature.id, shortened(creature.name)];
    const before = this.#found.get(id);
    this.#found.set(id, { name });
    try {
      const raw = describe(creature, frame);
      if (!raw) return null;
      const described = JSON.stringify(raw);
      if (before?.refused && before.described === described) {
        this.#found.set(id, before);
        return null;
      }
      const { token, oddities } = tame(raw);
      const remark = oddities.length ? t("problem.tamed", { name, figures: listed(oddities.map(said)) }) : undefined;
      this.#found.set(id, { name, described, remark });
      return token;
    } catch (error) {
      this.refuse(id, t("problem.unreadable", { message: messageOf(error) }));
      return null;
    }
  }
}

/** @param {Oddity} oddity */
function said({ figure, was, now }) {
  const [from, to] = [was, now ?? t("figure.none")].map((value) => shortened(String(value)));
  return t("problem.figure", { figure: t(`figure.${figure}`), was: from, now: to });
}
