// Ready Set Roll: a use rolls attack and damage at once, with no message, and its card takes them in afterwards.

import { Hooks } from "../core.js";
import { faces, Roll } from "../dice.js";

/** RSReforged keeps a card's rolls in its flags, and shows their dice before it does. */
export function init(scope = "rsr5e") {
  const reforged = scope === "rsreforged";
  const rollsOf = (card) => (reforged ? (card.flags[scope].rolls ?? []).map(Roll.fromData) : card.rolls);
  const store = (card, rolls) =>
    card.update({
      [reforged ? `flags.${scope}.rolls` : "rolls"]: rolls.map((roll) => roll.toJSON()),
      [`flags.${scope}.processed`]: true,
      content: rolls.map((roll) => roll.render()).join(""),
      formula: rolls[0].formula,
    });

  Hooks.on("dnd5e.preUseActivity", (activity, usage, _dialog, { data }) => {
    data.flags[scope] = { quickRoll: Boolean(activity.rollAttack && !usage.vanilla), processed: false };
    if (data.flags[scope].quickRoll) usage.subsequentActions = false;
  });
  Hooks.on("dnd5e.postUseActivity", async (activity, _usage, { message: card }) => {
    if (!card.flags[scope].quickRoll) return;
    const quietly = () => ({ create: false, data: { flags: { [scope]: { quickRoll: true } } } });
    // It does not expect to get no rolls back.
    const [attack] = await activity.rollAttack({}, { configure: false }, quietly());
    const [damage] = await activity.rollDamage({ isCritical: attack.isCritical }, { configure: false }, quietly());
    if (reforged) await game.dice3d?.showForRoll(attack, game.user);
    store(card, [attack, damage]);
  });
  // A roll made the ordinary way is folded into its card, and its own message deleted.
  Hooks.on("createChatMessage", (message) => {
    const card = game.messages.get(message.flags.dnd5e?.originatingMessage);
    if (!card || !message.isAuthor) return;
    store(card, [...rollsOf(card), ...message.rolls]);
    message.delete();
  });

  /** The button on a card that adds advantage after the roll. */
  globalThis.addAdvantage = (card) => {
    const [attack, ...rest] = rollsOf(card);
    const gain = Math.max(0, faces.shift() - attack.terms[0].total);
    attack.terms[0].total += gain;
    attack.total += gain;
    return store(card, [attack, ...rest]);
  };
}
