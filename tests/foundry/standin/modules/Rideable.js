// Rideable 5: flags on both tokens. A GM moves those who are carried, and its calls return before they have done anything.

import { sleep } from "../core.js";

const flagsOf = (token) => token.flags.Rideable ?? {};

async function unmount(rider, mount) {
  await sleep(20);
  await mount.setFlag("Rideable", "RidersFlag", []);
  await rider.setFlag("Rideable", "RidingFlag", false);
}

export function init() {
  game.Rideable = {
    ToggleMount([rider], mount, { Grappled }) {
      if (Grappled || !flagsOf(rider).GrappledFlag) unmount(rider, mount);
    },
  };
  // A victim is put in the row below its grappler.
  Hooks.on("updateToken", (mount, changes) => {
    if (!game.user.isGM || !("x" in changes)) return;
    for (const rider of (flagsOf(mount).RidersFlag ?? []).map((id) => mount.parent.tokens.get(id))) {
      const below = flagsOf(rider).GrappledFlag ? mount.getSize().height : 0;
      rider.move({ x: changes.x, y: changes.y + below }, { RidingMovement: true });
    }
  });
  Hooks.on("preUpdateToken", (token, _, { RidingMovement }) => RidingMovement || !flagsOf(token).RidingFlag);
}
