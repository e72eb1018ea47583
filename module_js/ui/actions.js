/**
 * A creature's buttons, on the token HUD and on the ranks board. Only those that the fight's packs give a use are shown.
 * @import { Fight } from "../link/fights.js"
 * @import { Found } from "../play/whereabouts.js"
 */

import { placeOf } from "../board/frame.js";
import { mountOf } from "../board/roster.js";
import { ask, changed, nameOf, uses } from "../link/fights.js";
import { isAstride, moveToken } from "../play/moves.js";
import { attackByHand, shove, weaponsOf } from "../play/rolls.js";
import { stepping } from "../play/walks.js";
import { targetOf } from "../play/whereabouts.js";
import { button } from "../support/dom.js";
import { MODULE, t } from "../support/text.js";
import { CreatureForm } from "./creature-form.js";

/** All that `actionsOf` draws from. @param {Fight} fight @param {Found} found */
export function actionsBasis({ state }, { creature: { id, token } }) {
  return [state.rules, state.tokens[id], stepping.has(id), token?.getFlag(MODULE, "caster")];
}

/**
 * @param {Fight} fight
 * @param {Found} found
 */
export function actionsOf(fight, found) {
  const { combat, creature } = found;
  const { id, token, actor } = creature;
  const { stances, reaction } = fight.state.tokens[id];
  const on = (/** @type {string[]} */ ...packs) => packs.some((pack) => uses(fight, pack));
  /** @param {string} name @param {() => unknown} action @param {boolean} [pressed] @param {string} [label] */
  const control = (name, action, pressed, label = t(`action.${name}`)) =>
    button(label, action, { title: t(`hint.${name}`), "aria-pressed": pressed === undefined ? null : String(pressed) });
  const act = (/** @type {string} */ action, fields = {}) => ask(combat, "token.act", { token: id, action, ...fields });
  const stance = (/** @type {string} */ name) => control(name, () => act(name), stances.includes(name));
  const threeFive = fight.state.rules.system === "3.5" && on("opportunity");
  const familiars = /** @type {{familiars?: boolean} | undefined} */ (fight.state.rules.advance)?.familiars;
  const caster = token?.getFlag(MODULE, "caster");
  const byHand = !weaponsOf(actor).length;
  const refund = () => ask(combat, "gm.override", { op: "reaction", token: id, available: true });
  return [
    byHand && control("attack", () => attackByHand(found, "melee")),
    byHand && control("shoot", () => attackByHand(found, "ranged")),
    on("advance") && stance("dodge"),
    on("advance") && stance("steady"),
    on("opportunity", "ranks") && stance("disengage"),
    (on("withdrawal") || threeFive) && stance("withdraw"),
    on("withdrawal") && stance("retreat"),
    on("advance", "engagement", "ranks") && control("push", () => shove(found, "push")),
    on("advance", "engagement", "ranks") && control("topple", () => shove(found, "prone")),
    on("opportunity") && control("provoke", () => act("provoke")),
    on("opportunity", "advance", "ranks") &&
      (reaction || !game.user.isGM ? control("react", () => act("react"), !reaction) : control("refund", refund)),
    threeFive && token && control("step", () => toggleStep(id), stepping.has(id)),
    on("engagement") && control("focus", () => act("focus", { target: chosenTarget(found).id })),
    familiars &&
      token &&
      control(
        "caster",
        () => token.setFlag(MODULE, "caster", caster ? null : chosenTarget(found).id).then(changed),
        Boolean(caster),
        caster ? t("action.castsFor", { name: nameOf(fight, caster) }) : undefined,
      ),
    token && !on("ranks") && control(mountOf(token) ? "dismount" : "mount", () => toggleMount(token, found)),
    control(game.user.isGM ? "more" : "orders", () => CreatureForm.open(combat, id, creature.name)),
  ];
}

/** @param {Found} found */
function chosenTarget(found) {
  const target = targetOf(found);
  if (!target) throw new Error(t("error.target"));
  return target;
}

/** @param {string} id */
function toggleStep(id) {
  if (!stepping.delete(id)) stepping.add(id);
  changed();
}

/**
 * @param {TokenDocument.Implementation} rider
 * @param {Found} found
 */
async function toggleMount(rider, found) {
  if (mountOf(rider)) return rider.setFlag(MODULE, "saddle", null);
  const mount = chosenTarget(found).token;
  if (!mount || mountOf(mount)) throw new Error(t("error.mount"));
  const place = placeOf(mount);
  const { x, y } = isAstride(rider, mount) ? placeOf(rider) : place;
  await moveToken(rider, [{ x, y, elevation: place.elevation }], { forced: true });
  return rider.setFlag(MODULE, "saddle", { mount: mount.uuid, x: x - place.x, y: y - place.y });
}
