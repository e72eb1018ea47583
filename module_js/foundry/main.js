/** Wires the module into Foundry. It reports and applies; every rule is the sidecar's. */

import { logError } from "../bridge/errors.js";
import { translateWith } from "../client/language.js";
import { announceFights, offerApi } from "./api.js";
import { answerChecks } from "./checks/checks.js";
import { election } from "./fights.js";
import { creaturesChanged, joinBridge } from "./host.js";
import { registerForcedMove } from "./play/moves.js";
import { obeyStrikes } from "./play/rolls.js";
import { interceptWalks, registerWalkKeys } from "./play/walks.js";
import { registerSettings } from "./support/settings.js";
import { MODULE } from "./support/text.js";
import { adapter, useAdapter } from "./systems/adapter.js";
import { d35e } from "./systems/d35e/d35e.js";
import { dnd5e } from "./systems/dnd5e/dnd5e.js";
import { ose } from "./systems/ose.js";
import { extendTokenHud } from "./ui/actions.js";
import { decorateCards } from "./ui/cards.js";
import { Guide, offerGuide } from "./ui/guide.js";
import { showOverlay } from "./ui/overlay.js";
import { showPanel } from "./ui/panel.js";
import { offerRanksBoard } from "./ui/ranks-window.js";
import { extendRegionConfig } from "./ui/region-config.js";
import { SettingsForm } from "./ui/settings-form.js";
import { SetupCheck } from "./ui/setup-check.js";

/** @type {Record<string, import("./types.js").Adapter>} */
const ADAPTERS = { dnd5e, D35E: d35e, ose, "ose-dev": ose };

Hooks.once("init", () => {
  useAdapter(ADAPTERS[game.system.id]);
  registerSettings({ pairing: () => election.pairingChanged(), orders: creaturesChanged });
  for (const [key, type, icon] of /** @type {const} */ ([
    ["guide", Guide, "fa-solid fa-plug"],
    ["settings", SettingsForm, "fa-solid fa-gears"],
    ["check", SetupCheck, "fa-solid fa-stethoscope"],
  ])) {
    const [name, hint] = [`MELEE.${key}.title`, `MELEE.${key}.hint`];
    game.settings.registerMenu(MODULE, key, { name, label: name, hint, icon, type, restricted: true });
  }
  registerWalkKeys();
  registerForcedMove();
  // The chat log is drawn before `ready`.
  decorateCards();
  offerApi();
});

Hooks.once("i18nInit", () => {
  const { i18n } = game;
  translateWith((key) => i18n.has(`MELEE.shared.${key}`) && i18n.localize(`MELEE.shared.${key}`), i18n.lang);
});

Hooks.once("ready", () => {
  // A game system that has changed must not take the rest of the module with it.
  (async () => adapter().install?.())().catch(logError);
  announceFights();
  interceptWalks();
  obeyStrikes();
  answerChecks();
  showPanel();
  showOverlay();
  offerRanksBoard();
  extendTokenHud();
  extendRegionConfig();
  joinBridge();
  offerGuide().catch(logError);
});
