// The shapes of docs/protocol.md, for type checking. schemas/ is the authority.

export type Position = [number, number];
export type Roll = "normal" | "advantage" | "disadvantage";
export type Rank = "front" | "back" | "air";
export type Size = "tiny" | "small" | "medium" | "large" | "huge" | "gargantuan";
export type Consequence = "open" | "hazard" | "difficult" | "drop" | "blocked";
export type Question = "advance" | "slip" | "halt" | "opportunity" | "first_strike";
export type Orders = Partial<Record<Question, "ask" | "always" | "never">>;
export type Rules = { preset?: string; system?: string; timeout?: number } & Record<string, unknown>;

export interface Hello {
  protocol: number;
  version: string;
  role: "gm" | "player";
  player?: string;
  encounter?: string;
}

export interface Grid {
  kind: "square" | "hex" | "gridless";
  width?: number;
  height?: number;
  distance?: number;
  units?: "ft" | "m";
  tolerance?: number;
  columns?: boolean;
}

export interface Wall {
  from: Position;
  to: Position;
  low?: boolean;
  one_way?: "left" | "right";
  levels?: string[];
}

export interface Terrain {
  kind: "difficult" | "hazard" | "drop" | "solid";
  cells: Position[];
  levels?: string[];
}

export interface Token {
  id: string;
  side: string | null;
  at?: Position | null;
  name?: string;
  size?: Size;
  width?: number | null;
  length?: number | null;
  cells?: Position[] | null;
  elevation?: number;
  level?: string | null;
  mount?: string | null;
  reach?: number;
  min_reach?: number;
  speed?: number;
  fly?: number;
  initiative?: number;
  dex_mod?: number;
  proficiency?: number;
  cr?: number | null;
  hidden?: boolean;
  owners?: string[];
  conditions?: string[];
  traits?: string[];
  orders?: Orders;
  sheet?: { ac?: number; to_hit?: number; damage?: string; str_save?: number; dex_save?: number };
}

export interface TokenState extends Token {
  name: string;
  size: Size;
  width: number;
  length: number;
  conditions: string[];
  focus: string | null;
  reaction: boolean;
  stances: string[];
  rank: Rank;
  guarding: string[];
  orders_in_force?: Required<Orders>;
  overrides?: string[];
  in_melee?: boolean;
  walked?: number;
  ranks?: Record<Rank, { allowed: boolean; reason: string }>;
}

export interface Modifier {
  rule: string;
  bonus: number;
  roll: Roll;
  ignore_shield: boolean;
  reason: string;
}

export interface Attack {
  id: string | null;
  attacker: string;
  target: string | null;
  kind: "melee" | "ranged" | "shove";
  cause: "action" | "opportunity" | "first_strike";
  bonus: number;
  roll: Roll;
  ignore_shield: boolean;
  modifiers: Modifier[];
  protectors: string[];
  seconds_left: number | null;
}

export interface Option {
  id: string;
  target_to?: Position | null;
  attacker_to?: Position | null;
  consequence?: Consequence;
  roll?: Roll;
}

export interface Prompt {
  id: string;
  kind: Question | "dodge";
  token: string;
  rule: string;
  reason: string;
  options: Option[];
  default: string | null;
  suggested: string;
  automatic: boolean;
  seconds_left: number | null;
  target?: string | null;
  attacker?: string | null;
  dc?: number;
  grounds?: string[];
  damage?: number | null;
  risk?: string[];
  /** A Halt's: the push that it would stop. Null for the save in place of a Slip. */
  target_to?: Position | null;
  consequence?: Consequence | null;
}

export type Effect = { rule: string | null; reason: string } & (
  | { kind: "move"; token: string; to: Position; elevation: number; path: Position[]; forced: boolean }
  | { kind: "condition"; token: string; condition: string; on: boolean }
  | { kind: "focus"; token: string; target: string | null }
  | { kind: "stance"; token: string; stance: string; on: boolean }
  | { kind: "rank"; token: string; rank: Rank }
  | { kind: "notice"; message: string }
);

export interface Override {
  id: string;
  op: "modifier" | "exempt" | "pin";
  token: string;
  reason: string;
  [field: string]: unknown;
}

export interface Amendable {
  id: string;
  attacker: string;
  target: string | null;
  kind: Attack["kind"];
  outcome: "hit" | "miss" | "cancelled";
  damage: number | null;
  down: "dead" | "unconscious" | null;
  shove: "push" | "prone" | null;
}

export interface State {
  title: string | null;
  tabletop: string | null;
  status: "running" | "paused" | "ended";
  rules: Rules;
  preset: string | null;
  grid: Grid;
  walls: Wall[];
  terrain: Terrain[];
  side_orders: Record<string, Orders>;
  turn: { token: string | null; round: number; with: string[] } | null;
  tokens: Record<string, TokenState>;
  groups: string[][];
  overrides: Override[];
  amendable: Amendable[];
  undo: string | null;
}

export interface LogLine {
  revision: number;
  rule: string | null;
  text: string;
}

export interface StoredEncounter {
  id: string;
  title: string | null;
  tabletop: string | null;
  status: State["status"];
  round: number | null;
  tokens: number;
  revision: number;
  updated: number;
  live: boolean;
}

export interface Pack {
  name: string;
  title: string;
  about: string;
  author: string;
  conflicts: string[];
  settings: { name: string; about: string; default: string | boolean; choices: (string | boolean)[] | null }[];
}

export interface Scenario {
  title: string;
  about: string;
  hint: string;
  credit: string;
  requests: ({ type: string } & Record<string, unknown>)[];
  setup: number;
}

/** A result or an update. The optional fields belong to the requests that docs/protocol.md names for them. */
export interface Result {
  type: "result" | "update";
  id?: string;
  encounter: string | null;
  revision: number;
  effects: Effect[];
  attack: Attack | null;
  prompts: Prompt[];
  waiting: { token: string | null; kind: Prompt["kind"] | "attack" | null } | null;
  warnings: { code: string; message: string; token: string }[];
  views?: Record<string, Result>;
  onlooker?: Result;
  deleted?: boolean;
  state?: State;
  override?: string;
  attacks?: Attack[];
  path?: Position[];
  provokes?: { at: Position; token: string; kind: Prompt["kind"] }[];
  log?: LogLine[];
  more?: boolean;
  key?: string;
  players?: string[];
  text?: string;
  encounters?: StoredEncounter[];
  presets?: { name: string; about: string; rules: Rules }[];
  packs?: Pack[];
  systems?: string[];
  examples?: { name: string; title: string; about: string; hint: string; packs: string[] }[];
  scenario?: Scenario;
}
