/**
 * Tries each interface that the module relies on, in the Foundry that it is running in.
 * @typedef {{name: string, verdict: "pass" | "fail" | "skip", detail?: string}} Finding
 * @import { Check } from "./movement.js"
 */

import { messageOf } from "../../bridge/errors.js";
import { ADDRESSES, addressOf, locate, sidecarAt } from "../../client/pairing.js";
import { randomId } from "../../client/sidecar-client.js";
import { describe } from "../board/describe.js";
import { frameOf } from "../board/frame.js";
import { terrainOf } from "../board/map.js";
import { rosterOf, startedCombats, turnOf } from "../board/roster.js";
import { SOCKET } from "../channel.js";
import { versionMismatch } from "../combat/problems.js";
import { ask, fights, messenger } from "../fights.js";
import { FORCED } from "../play/moves.js";
import { replaceNames } from "../play/nameplates.js";
import { onHook } from "../support/foreign.js";
import { pairing } from "../support/settings.js";
import { MODULE, t } from "../support/text.js";
import { adapter } from "../systems/adapter.js";
import { statusFor } from "../systems/generic.js";
import { addOns, rivalsOf } from "../systems/rivals.js";
import { movementChecks, wallDirection } from "./movement.js";
import { sightingChecks, watchOtherPackages } from "./sightings.js";
import { namesInWorld, worldChecks } from "./world.js";

const ANSWER_MS = 5000;

/** What has been seen to happen since the page was loaded. */
const seen = { hud: false, hudDocument: false, region: false };

export function answerChecks() {
  watchOtherPackages();
  messenger.serve("echo", (_, from) => from.user);
  /** @type {unknown} */
  let overheard;
  game.socket.on(SOCKET, (/** @type {{aside?: string}} */ message) => {
    overheard = message?.aside ?? overheard;
  });
  messenger.serve("overheard", (aside) => aside === overheard);
  onHook("renderTokenHUD", (/** @type {{document?: unknown}} */ hud, /** @type {unknown} */ element) => {
    seen.hud = true;
    seen.hudDocument = Boolean(hud.document) && element instanceof HTMLElement;
  });
  onHook("renderRegionConfig", () => {
    seen.region = true;
  });
}

export async function runChecks() {
  /** @type {Finding[]} */
  const findings = [];
  /** @param {string} name @param {Check} check */
  const attempt = async (name, check) => {
    try {
      const outcome = await check();
      if (typeof outcome === "string") findings.push({ name, verdict: "skip", detail: outcome });
      else findings.push({ name, verdict: outcome ? "pass" : "fail" });
    } catch (error) {
      const blanks = new Map(namesInWorld().map((each) => [each, "…"]));
      findings.push({ name, verdict: "fail", detail: replaceNames(messageOf(error), blanks) });
    }
  };
  for (const [key, check] of Object.entries({
    ...sidecarChecks(),
    ...tableChecks(),
    ...sceneChecks(),
    ...worldChecks(),
    ...sightingChecks(),
  })) {
    await attempt(t(`checks.${key}`), check);
  }
  await movementChecks((key, check) => attempt(t(`checks.${key}`), check));
  for (const [name, holds] of adapter().probes?.() ?? [])
    await attempt(name, typeof holds === "function" ? holds : () => holds);
  const heading = t("check.heading", {
    module: game.modules.get(MODULE)?.version ?? "",
    core: game.version,
    system: `${game.system.id} ${game.system.version}`,
    adapter: adapter().name,
    addOns: addOns().join(", ") || t("check.noAddOns"),
    page: `${location.protocol.slice(0, -1)}, ${navigator.userAgent}`,
  });
  return { heading, findings };
}

/** @param {string[]} complaints */
function none(complaints) {
  if (complaints.length) throw new Error(complaints.join(" "));
  return true;
}

/** @returns {Record<string, Check>} */
function sidecarChecks() {
  const paired = pairing();
  /** @type {string | null} */
  let version = null;
  return {
    paired: () => Boolean(paired),
    async health() {
      if (!paired) return t("skip.unpaired");
      const found = await locate(paired, ADDRESSES);
      version = (found && (await sidecarAt(addressOf(found))))?.version ?? null;
      return none(version ? [] : [t(location.protocol === "https:" ? "check.unreachableHttps" : "check.unreachable")]);
    },
    version: () => (version ? none(versionMismatch(version)) : t("skip.unreachable")),
    relay: async () => Boolean((await ask(null, "rules.list")).presets),
    rivals: () => none(rivalsOf([...fights.values()][0]?.state.rules)),
  };
}

/** @returns {Record<string, Check>} */
function tableChecks() {
  /** @param {boolean} gm @returns {Check} */
  const echo = (gm) => async () => {
    const other = game.users.find((user) => user.active && !user.isSelf && user.isGM === gm);
    if (!other) return t(gm ? "skip.noGm" : "skip.noPlayer");
    return (await messenger.call({ user: other.id }, "echo", null, ANSWER_MS)) === game.user.id;
  };
  return {
    socket: echo(false),
    async recipients() {
      const player = game.users.find((user) => user.active && !user.isGM);
      if (!player) return t("skip.noPlayer");
      const aside = randomId();
      game.socket.emit(SOCKET, { aside }, { recipients: [game.user.id] });
      return (await messenger.call({ user: player.id }, "overheard", aside, ANSWER_MS)) === false;
    },
    query: echo(true),
    forced: () => CONFIG.Token.movement.actions[FORCED]?.teleport === false,
    keys: () => game.keybindings.get(MODULE, "walk").length > 0 && game.keybindings.get(MODULE, "place").length > 0,
    turn() {
      const [combat] = startedCombats();
      return combat ? turnOf(combat, rosterOf(combat, true)) !== null : t("skip.noCombat");
    },
    prone: () => Boolean(adapter().setCondition ?? statusFor("prone")),
    async chat() {
      let drawn = false;
      const stop = onHook("renderChatMessageHTML", (_, /** @type {HTMLElement} */ element) => {
        drawn = Boolean(element.querySelector(`.${MODULE}-card`));
      });
      // Never created, so it reaches no chat log.
      await new ChatMessage.implementation({ author: game.user.id, content: "", flags: { [MODULE]: { card: {} } } })
        .renderHTML()
        .finally(stop);
      return drawn;
    },
    hud: () => (seen.hud ? seen.hudDocument : t("skip.noHud")),
    regionConfig: () => seen.region || t("skip.noRegionConfig"),
  };
}

/** @returns {Record<string, Check>} */
function sceneChecks() {
  const scene = canvas.ready ? canvas.scene : null;
  const frame = frameOf(scene);
  /** @param {(scene: Scene.Implementation, frame: import("../types.js").SceneFrame) => ReturnType<Check>} check */
  const onScene = (check) => () => (scene && frame ? check(scene, frame) : t("skip.noScene"));
  return {
    scale: () =>
      scene
        ? none(frame ? [] : [t("problem.scale", { distance: scene.grid.distance, units: scene.grid.units })])
        : t("skip.noScene"),
    creatures: onScene(({ tokens }, frame) => {
      const described = tokens.contents.flatMap((token) => {
        const { uuid: id, name, actor } = token;
        return (actor && describe({ id, name, actor, token, combatant: null }, frame)) || [];
      });
      const sound = described.map(({ at, reach, speed }) => [...(at ?? []), reach, speed].every(Number.isFinite));
      return sound.length ? sound.every(Boolean) : t("skip.noTokens");
    }),
    regions: onScene((scene, frame) => terrainOf(scene, frame).length > 0 || t("skip.noRegions")),
    walls: onScene(wallDirection),
    overlay: onScene(() => {
      // The overlay counts on the heads-up layer's corner being the canvas's.
      const corner = canvas.clientCoordinatesFromCanvas({ x: 0, y: 0 });
      const box = canvas.hud?.element.getBoundingClientRect();
      return Boolean(box && Math.abs(box.left - corner.x) < 2 && Math.abs(box.top - corner.y) < 2);
    }),
  };
}
