// Dice So Nice: a message's dice roll for a while, and waiting on a message whose dice do not roll never ends.

import { Hooks, sleep } from "../core.js";

const ROLLING_MS = 300;

/** The host hears of the landing, so that a test can tell what came before it. */
async function showForRoll({ formula }, user) {
  await sleep(ROLLING_MS);
  if (user.isSelf) game.socket.emit("module.dice-so-nice", { kind: "landed", formula });
}

async function animate(message) {
  if (!message.rolls.length) return;
  message._dice3danimating = true;
  Hooks.callAll("diceSoNiceRollStart", message.id);
  await showForRoll(message.rolls[0], game.users.get(message.author));
  delete message._dice3danimating;
  Hooks.callAll("diceSoNiceRollComplete", message.id);
}

export function init() {
  const waitFor3DAnimationByMessageID = (id) =>
    new Promise((resolve) => Hooks.on("diceSoNiceRollComplete", (done) => done === id && resolve(true)));
  game.dice3d = { showForRoll, waitFor3DAnimationByMessageID };
  Hooks.on("createChatMessage", animate);
  Hooks.on("updateChatMessage", (message, changes) => changes.rolls && animate(message));
}
