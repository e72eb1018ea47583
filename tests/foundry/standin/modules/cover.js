// A cover module: it raises the armour class that an attack's message lists, and leaves the actor alone.

import { Hooks } from "../core.js";
import { byUuid } from "../documents.js";

export function init() {
  Hooks.on("dnd5e.preRollAttack", (_config, _dialog, { data }) => {
    for (const target of data.system?.targets ?? data.flags.dnd5e.targets)
      target.ac += byUuid.get(target.actor ?? target.uuid).getFlag("cover", "bonus") ?? 0;
  });
}
