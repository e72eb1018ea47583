// Automated Conditions 5e: it decides a roll's advantage anew. What the caller asked for counts only if it is one-sided.

import { Hooks } from "../core.js";
import { byUuid } from "../documents.js";

export function init() {
  game.settings.register("automated-conditions-5e", "automateStatuses", { scope: "world", default: true });
  Hooks.on("dnd5e.preRollAttack", (config, _dialog, { data }) => {
    const [listed] = data.system?.targets ?? data.flags.dnd5e.targets;
    const { advantage, disadvantage, subject } = config;
    config.advantage = (advantage && !disadvantage) || byUuid.get(listed?.actor ?? listed?.uuid)?.statuses.has("prone");
    config.disadvantage =
      (disadvantage && !advantage) || ["prone", "poisoned"].some((id) => subject.actor.statuses.has(id));
  });
}
