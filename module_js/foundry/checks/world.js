/**
 * The checks that the world's documents and the other modules have the shapes that are read from them.
 * @import { Check } from "./movement.js"
 */

import { same } from "../../client/tools.js";
import { uuidsBehind } from "../board/conditions.js";
import { FOR_OWNERS } from "../play/nameplates.js";
import { t } from "../support/text.js";
import { rideable } from "../systems/rideable.js";

/**
 * @template T
 * @param {T[]} all
 * @param {(each: T) => boolean} test
 * @param {string} lack  why it cannot be tried if there are none
 */
const every = (all, test, lack) => (all.length ? all.every(test) : t(`skip.${lack}`));

/** @returns {Record<string, Check>} */
export function worldChecks() {
  const scenes = game.scenes.contents;
  const tokens = scenes.flatMap((scene) => scene.tokens.contents);
  return {
    nameplates() {
      const { NONE, CONTROL, OWNER_HOVER, OWNER } = CONST.TOKEN_DISPLAY_MODES;
      return same([NONE, CONTROL, OWNER_HOVER, OWNER], FOR_OWNERS);
    },
    origins() {
      const effects = (canvas.scene?.tokens.contents ?? []).flatMap(({ actor }) => actor?.effects.contents ?? []);
      const origins = effects.flatMap(uuidsBehind);
      return origins.some((origin) => /^(Actor|Scene)\./.test(origin)) || t("skip.noOrigin");
    },
    darkness() {
      const lights = scenes.flatMap((scene) => scene.lights.contents);
      const isRead = (/** @type {AmbientLightDocument} */ { config, x }) =>
        typeof config.negative === "boolean" && [config.dim, config.bright, x].every(Number.isFinite);
      return every(lights, isRead, "noLights");
    },
    behaviours() {
      const all = scenes.flatMap((scene) => scene.regions.contents).flatMap(({ behaviors }) => [...behaviors]);
      return every(all, ({ active }) => typeof active === "boolean", "noRegions");
    },
    wallHeights() {
      const walls = scenes.flatMap((scene) => scene.walls.contents.slice(0, 1));
      return every(walls, ({ _source }) => !["elevation", "top", "bottom"].some((key) => key in _source), "noWalls");
    },
    senses: () => every(tokens, ({ detectionModes }) => typeof detectionModes === "object", "noTokens"),
    theme: () => document.body.matches(".theme-light, .theme-dark"),
    ...(game.modules.get("Rideable")?.active && { rideable: () => typeof rideable()?.ToggleMount === "function" }),
  };
}

/** Those that an error's message might hold. */
export function namesInWorld() {
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
  const named = [...game.users, ...game.actors, ...game.scenes, ...tokens];
  return [...new Set([game.world.title, game.world.id, location.hostname, ...named.map(({ name }) => name)])].flatMap(
    (name) => name || [],
  );
}
