// The parts of dnd5e 5 and 6 that the adapter reads.

type Speeds = { walk?: number; fly?: number; swim?: number };

export interface System5e {
  isCreature?: boolean;
  abilities: Record<string, { mod: number; save: { value: number } }>;
  skills?: Record<string, { total: number; passive?: number }>;
  traits: { size: string };
  details: { cr?: number | null; type?: { swarm?: string } };
  attributes: {
    hp: { value: number | null; max: number | null };
    ac: { value: number; shield?: number; cover?: number };
    prof: number | null;
    movement: Speeds & { speeds?: Speeds; units?: string; ignoredDifficultTerrain?: Set<string> };
    senses?: { blindsight?: number | null; ranges?: { blindsight?: number | null } };
  };
}

export interface Item5e {
  id: string;
  name: string;
  type: string;
  identifier: string;
  actor?: Actor.Implementation | null;
  system: {
    equipped?: boolean;
    type?: { value: string };
    armor?: { value: number | null };
    range?: { reach?: number | null; units?: string };
    attackModes?: { value?: string }[];
    activities?: { contents: Activity[] };
  };
  getFlag(scope: string, key: string): string | undefined;
}

export interface D20Roll {
  total: number;
  formula: string;
  d20?: { total?: number };
  hasAdvantage?: boolean;
  isCritical?: boolean;
  isFumble?: boolean;
  options: { ability?: string; attackMode?: string; mastery?: string; target?: number; meleeSidecar?: string };
  parent?: ChatMessage.Implementation;
}

export interface RollConfig {
  parts?: string[];
  options?: { attackMode?: string };
}

export interface Process {
  ability?: string;
  skill?: string;
  advantage?: boolean;
  disadvantage?: boolean;
  attackMode?: string;
  isCritical?: boolean;
  target?: number | null;
  subject?: unknown;
  /** Midi-QOL's, on a roll or a use of its own. */
  workflow?: Workflow;
  /** Ours: names the swing that this roll belongs to. */
  meleeSidecar?: string;
}

/** `uuid` is the actor's in dnd5e 5, and `actor` in 6. */
type Listed = { targets?: { uuid?: string; actor?: string; ac: number | null }[] };
/** Where a message lists its targets. */
export type Listing = { system?: Listed; flags?: { dnd5e?: Listed } };

export type Dialog = { configure?: boolean; options?: object };
export type Message = { create?: boolean; data?: Record<string, unknown> };
export type Roller = (config?: Process, dialog?: Dialog, message?: Message) => Promise<D20Roll[] | null | undefined>;

export interface Activity {
  id: string;
  type: string;
  name: string;
  item: Item5e;
  actor: Actor.Implementation | null;
  activation?: { type?: string };
  range?: { override?: boolean; value?: number | string | null; units?: string };
  target?: { affects?: { type?: string; special?: string }; template?: { type?: string } };
  damage?: { parts?: unknown[] };
  save?: { ability?: Iterable<string> };
  /** Midi-QOL's: the mode that it starts from. */
  attackMode?: string;
  use(): Promise<unknown>;
  getActionType(attackMode?: string): string;
  rollAttack: Roller;
  rollDamage: Roller;
}

export interface Actor5e {
  type: string;
  system: System5e;
  /** What its cover status adds to its armour class. */
  coverBonus?: number;
  items: { contents: Item5e[] };
  flags: { dnd5e?: { summon?: { origin?: string } } };
  rollSavingThrow: Roller;
  rollSkill: Roller;
  rollAbilityCheck: Roller;
}

export interface Config5e {
  DND5E?: {
    skills?: Record<string, { fullKey?: string }>;
    activityTypes?: { attack?: { documentClass?: { prototype: Activity } } };
  };
}

// The parts of Midi-QOL 13 and 14 that the adapter uses.

type Target = Token.Implementation | TokenDocument.Implementation;
export type Targets = Iterable<Target> & { documents?: Iterable<Target> };

export interface Workflow {
  activity: Activity;
  token?: Token.Implementation;
  targets: Targets;
  hitTargets?: Targets;
  /** Hit, though its armour takes some of the damage. */
  hitTargetsEC?: Targets;
  attackRoll: D20Roll;
  isCritical?: boolean;
  damageRolls?: D20Roll[];
  bonusDamageRolls?: D20Roll[];
  itemCardUuid?: string;
  aborted: boolean;
  /** `meleeSidecar` is ours, and marks an attack that the module began. */
  workflowOptions: { attackMode?: string; targetConfirmation?: string; meleeSidecar?: boolean };
  attackRollModifierTracker: Record<"advantage" | "disadvantage", { add(source: string, label: string): void }>;
  /** Later releases of 14 name their states instead. */
  WorkflowState_Abort?: unknown;
  performState(state: unknown): Promise<void>;
  setTargets(targets: Set<Token.Implementation>): void;
}

export interface MidiApi {
  Workflow?: { prototype: object };
  completeActivityUse(activity: Activity, usage: object, dialog: Dialog): Promise<unknown>;
  hasUsedReaction(actor: Actor.Implementation): unknown;
  setReactionUsed(actor: Actor.Implementation): Promise<unknown>;
  removeReactionUsed(actor: Actor.Implementation, force: boolean): Promise<unknown>;
}
