// What the module adds to Foundry, and the parts of Foundry that the published v13 types leave out.

import type { Orders, Rules } from "../client/protocol.js";
import type { ActorFlags, CardNote, Parcel, Saddle, TerrainMark } from "./types.js";

declare global {
  interface SettingConfig {
    "melee-sidecar.guided": boolean;
    "melee-sidecar.pairing": string;
    "melee-sidecar.patience": number;
    "melee-sidecar.record": boolean;
    "melee-sidecar.rules": Rules;
    "melee-sidecar.sideOrders": Record<string, Orders>;
  }

  interface FlagConfig {
    ActiveEffect: { "melee-sidecar": { given?: boolean } };
    Actor: { "melee-sidecar": ActorFlags };
    ChatMessage: {
      "melee-sidecar": { card?: CardNote; record?: { combat: string; action: number } };
    };
    Combat: { "melee-sidecar": { marks?: Record<string, string[]> } };
    Combatant: { "melee-sidecar": { marks?: string[] } };
    Region: { "melee-sidecar": { terrain?: TerrainMark } };
    Token: { "melee-sidecar": { saddle?: Saddle | null; caster?: string | null } };
  }

  namespace CONFIG {
    interface Queries {
      "melee-sidecar.parcel": (parcel: Parcel) => Promise<boolean>;
    }
  }
}

declare module "fvtt-types/configuration" {
  interface AssumeHookRan {
    ready: never;
  }

  namespace Hooks {
    interface HookConfig {
      preMoveToken: (
        token: TokenDocument.Implementation,
        movement: TokenDocument.MovementOperation,
        operation: {
          meleeSidecar?: boolean;
          isUndo?: boolean;
          midiDrag?: boolean;
          RidingMovement?: boolean;
          midiOpportunity?: { provokes?: boolean };
        },
      ) => boolean | undefined;
      moveToken: (token: TokenDocument.Implementation, movement: TokenDocument.MovementOperation) => void;
      stopToken: (token: TokenDocument.Implementation) => void;
    }
  }
}
