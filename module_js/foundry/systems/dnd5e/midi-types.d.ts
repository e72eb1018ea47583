// The parts of Midi-QOL 13 and 14 that the adapter uses.

import type { Activity, D20Roll, Dialog } from "./types.js";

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
  completeActivityUse(activity: Activity, usage: object, dialog: Dialog): Promise<unknown>;
  hasUsedReaction(actor: Actor.Implementation): unknown;
  setReactionUsed(actor: Actor.Implementation): Promise<unknown>;
  removeReactionUsed(actor: Actor.Implementation, force: boolean): Promise<unknown>;
}
