// The shapes that the module's own files share.

import type { FightLink } from "../bridge/host.js";
import type { Attack, Check, Grid, Modifier, Orders, Position, Prompt, Token, Wall } from "../client/protocol.js";

export type Point = { x: number; y: number };
export type Place = Point & { elevation: number };
export type TerrainMark = "" | "difficult" | "hazard" | "drop" | "obscured" | "secret_hazard" | "secret_drop";
export type ShoveEffect = "push" | "prone";

/** A token or, under ranks, a combatant that has none. `id` is that document's UUID. */
export interface Creature {
  id: string;
  name: string;
  actor: Actor.Implementation;
  token: TokenDocument.Implementation | null;
  combatant: Combatant.Implementation | null;
  combat?: Combat.Implementation;
}

/** What a rider sits on, and where, in pixels from the mount's corner. */
export type Saddle = Point & { mount: string };

/** Foundry merges flags, so a value that is taken away is stored as null. */
export interface ActorFlags {
  orders?: Record<string, string | null>;
  /** Features that the GM has given or taken. */
  traits?: Record<string, boolean | null>;
  pins?: Record<string, string | number | string[] | number[] | null>;
  weapon?: string;
}

/** Converts between a scene's pixels and the sidecar's positions. */
export interface SceneFrame {
  grid: Grid;
  /** Feet in one of the scene's units. */
  feet: number;
  /** Pixels across one cell. */
  cell: number;
  /** The map's edge, where the grid cannot say it. */
  edges: Wall[];
  space(token: TokenDocument.Implementation): Pick<Token, "width" | "length" | "cells">;
  /** The token's position, if its corner were at `corner`. */
  position(token: TokenDocument.Implementation, corner: Point): Position;
  /** The token's corner, if it stood at `at`. */
  corner(token: TokenDocument.Implementation, at: Position): Point;
  /** A point in wall coordinates. */
  point(point: Point): Position;
  cellAt(point: Point): Position;
  centre(cell: Position): Point;
  /** The polygons that the token would cover at `at`. */
  outline(token: TokenDocument.Implementation, at: Position): Position[][];
}

export type Parcel = { ticket: string; seal: string; envelope: object };

/** A started combat on the relay's tab, as the parts of `HostedCombat` see it. */
export interface RelayedCombat {
  combat: Combat.Implementation;
  link: FightLink;
  roster: Map<string, Creature>;
  frame: SceneFrame | null;
}

/**
 * Enough to judge a roll again when the target's armour class changes. `total` is net of cover and of a shield that does
 * not count, and `sure` is a natural 1 or 20.
 */
export type RollFigures = { total: number; sure: boolean };

/** Stored on a chat message, and drawn under it. */
export interface CardNote {
  /** Why the roll was made without house rules. */
  plain?: "offline" | "idle" | "target" | "unseen" | "refused" | "skipped";
  detail?: string;
  combat?: string;
  attack?: string;
  modifiers?: Modifier[];
  protectors?: string[];
  /** The roll counts only once the GM has confirmed it. */
  unconfirmed?: boolean;
  /** The attacker's owner may report the result: nobody has rolled it for them. */
  manual?: boolean;
  /** The game system could not take the advantage or disadvantage. */
  unapplied?: boolean;
  /** Rules whose modifiers were left out, since another module gives its own. */
  left?: { rule: string; module: string }[];
}

export type RollCall = { roll: Attack["roll"]; dc: number | null; flavor: string; alias?: string };

export interface Weapon {
  id: string;
  name: string;
  reach: number;
}

/** An action that the sidecar lists for a token, or `teleport`. */
export type Deed = string;

/** Another module's marks on those whose reaction is spent. */
export interface Reactions {
  isSpent(actor: Actor.Implementation): boolean;
  set(actor: Actor.Implementation, spent: boolean): Promise<unknown>;
}

export type Sheet = Pick<
  Token,
  | "size"
  | "reach"
  | "reaches"
  | "min_reach"
  | "speed"
  | "fly"
  | "str_mod"
  | "dex_mod"
  | "proficiency"
  | "cr"
  | "sheet"
  | "features"
  | "senses"
  | "immune"
  | "conditions"
>;

/** What is checked, and whether it holds or how to find out. A string says why it cannot be tried. */
export type Probe = [string, boolean | (() => Promise<boolean | string>)];

/** All that the module knows of one game system. What is optional is done by hand without it. */
export interface Adapter {
  name: string;
  /** Without it, a new world starts where the sidecar says. */
  preset?: string;
  /** Settings of the rules that the system has a setting of its own for, by pack. */
  settings?(): Record<string, Record<string, unknown>>;
  /** Hooks into the system's rolls. */
  install?(): void | Promise<void>;
  /** Null for what is no creature, such as a cart. */
  sheet(actor: Actor.Implementation): Sheet | null;
  /** In feet. */
  darkvision?(actor: Actor.Implementation): number | undefined;
  /** What having no hit points left makes of it. */
  down?(actor: Actor.Implementation): "dead" | "unconscious" | null;
  setCondition?(actor: Actor.Implementation, condition: string, on: boolean): Promise<unknown>;
  summoner?(actor: Actor.Implementation): Actor.Implementation | null;
  sideInitiative?(): boolean;
  /** Each round gets a new order, some time after it has begun. */
  rerollsInitiative?(): boolean;
  /** Its readied melee attacks. */
  weapons?(actor: Actor.Implementation): Weapon[];
  /** Rolls one of them, with no dialog. False leaves it to be rolled by hand. */
  strike?(actor: Actor.Implementation, weapon: string, target: Creature | null): Promise<unknown>;
  /** What it could cast in answer to an offered attack. */
  spells?(actor: Actor.Implementation, offer: Prompt): { name: string; cast(at: Creature | null): Promise<unknown> }[];
  /** Its cheap ways of leaving a melee unharmed. */
  waysOut?(actor: Actor.Implementation): { deed: Deed }[];
  reactions?(): Reactions | null;
  /** Players are not to be shown whether an attack has hit. */
  hidesHits?(): boolean;
  /** Null if the system has no such roll. */
  check?(actor: Actor.Implementation, check: Check): ((call: RollCall) => Promise<number | null>) | null;
  /** Rolls a shove or a grapple and says whether it succeeds. */
  shove?(attacker: Actor.Implementation, target: Actor.Implementation, attack: Attack): Promise<boolean | null>;
  hits?(roll: RollFigures, target: Actor.Implementation): boolean | null;
  /** What the GM should know is amiss with the game system. */
  problems?(): string[];
  probes?(): Probe[];
}

export type SideOrders = Record<string, Orders>;
