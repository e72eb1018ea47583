// The parts of dnd5e's items and actors that say what they are. dnd5e-types.d.ts has those that are rolled.

import type { Activity, Actor5e, Item5e } from "./types.js";

/** An item, an effect or an actor, with what compendiums, importers and translations leave on it. */
export interface Named {
  name: string;
  identifier?: string;
  system?: { source?: { rules?: string } } & object;
  _stats?: { compendiumSource?: string | null };
  flags?: {
    core?: { sourceId?: string };
    dnd5e?: { sourceId?: string; cachedFor?: string; summon?: { origin?: string } };
    babele?: { originalName?: string };
    ddbimporter?: { originalName?: string; is2014?: boolean; is2024?: boolean };
    plutonium?: { hash?: string };
  };
}

export type SheetItem = Item5e &
  Named & {
    system: {
      description?: { value?: string | null };
      quantity?: number;
      type?: { baseItem?: string };
      properties?: Set<string>;
      masteryOptions?: { value: string }[] | null;
      level?: number;
      method?: string;
      prepared?: number;
    };
  };

export type SheetActivity = Activity & {
  item: SheetItem;
  canUse?: boolean;
  labels?: { modifier?: string; damages?: { formula?: string }[] };
  effects?: { effect?: { statuses: Iterable<string> } }[];
  check?: { dc?: { value?: number } };
  attack?: { type?: { classification?: string } };
};

type Senses = { blindsight?: number | null; truesight?: number | null; darkvision?: number | null };

export type SheetActor = Omit<Actor5e, "items"> &
  Named & {
    items: { contents: SheetItem[] };
    classes?: Record<string, { system: { levels: number } }>;
    appliedEffects?: Named[];
    system: {
      abilities: Record<string, { value?: number }>;
      traits: { ci?: { value?: Iterable<string> } };
      details: { type?: { value?: string } };
      attributes: {
        movement: { hover?: boolean };
        senses?: Senses & { ranges?: Senses; special?: string; units?: string };
      };
    };
  };

export type Deed = "disengage" | "dodge" | "teleport" | "reckless" | "hide" | "grapple";

/** `may` is for one button that stands for a choice, as between Dash, Disengage and Hide. */
export type Use = { does: Deed[]; may: Deed[] };
