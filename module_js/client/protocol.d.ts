// Written from schemas/ by `npm run generate`. Do not edit.

export type Id = string;

export type Position = [number, number];

export type Path = Array<[number, number]>;

export type Token = {
  id: Id;
  at?: [number, number] | null;
  name?: string;
  side: string | null;
  size?: "tiny" | "small" | "medium" | "large" | "huge" | "gargantuan";
  width?: number | null;
  length?: number | null;
  cells?: Array<[number, number]> | null;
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
  owners?: Array<Id>;
  traits?: string[];
  sheet?: Sheet;
  conditions?: Array<string>;
  orders?: Orders;
  reaches?: Array<number>;
  str_mod?: number;
  features?: Array<string>;
  immune?: Array<string>;
  senses?: Senses;
  sources?: Sources;
  always_numbered?: boolean;
};

export type TokenChange = {
  id: Id;
  at?: [number, number] | null;
  name?: string;
  side?: string | null;
  size?: "tiny" | "small" | "medium" | "large" | "huge" | "gargantuan";
  width?: number | null;
  length?: number | null;
  cells?: Array<[number, number]> | null;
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
  owners?: Array<Id>;
  traits?: string[];
  sheet?: Sheet;
  conditions?: Array<string>;
  orders?: Orders;
  reaches?: Array<number>;
  str_mod?: number;
  features?: Array<string>;
  immune?: Array<string>;
  senses?: Senses;
  sources?: Sources;
  always_numbered?: boolean;
};

export type Figures = {
  name?: string;
  side?: string | null;
  size?: "tiny" | "small" | "medium" | "large" | "huge" | "gargantuan";
  width?: number | null;
  length?: number | null;
  cells?: Array<[number, number]> | null;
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
  owners?: Array<Id>;
  traits?: string[];
  sheet?: Sheet;
  reaches?: Array<number>;
  str_mod?: number;
  features?: Array<string>;
  immune?: Array<string>;
  senses?: Senses;
};

export type Orders = Record<string, string>;

export type OrderChanges = Record<string, string | null>;

export type SideOrders = Record<string, Orders>;

export type Rules = { preset?: string; system?: string; timeout?: number } & Record<string, unknown>;

export type Grid = {
  kind: "square" | "hex" | "gridless";
  width?: number;
  height?: number;
  distance?: number;
  units?: "ft" | "m";
  tolerance?: number;
  columns?: boolean;
};

export type Walls = Array<{
  from: Position;
  to: Position;
  low?: boolean;
  one_way?: "left" | "right";
  levels?: Array<Id>;
  bottom?: number;
  top?: number;
  terrain?: boolean;
  door?: "shut" | "open";
  curtain?: boolean;
}>;

export type Terrains = Array<{
  kind: "difficult" | "hazard" | "drop" | "solid" | "obscured";
  cells: Cells;
  levels?: Array<Id>;
  bottom?: number;
  top?: number;
  secret?: boolean;
}>;

export type Modifier = {
  rule: string;
  bonus: number;
  roll: "normal" | "advantage" | "disadvantage";
  ignore_shield: boolean;
  reason: string;
  code?: string;
};

export type Attack = {
  id: string | null;
  attacker: string;
  target: string | null;
  kind: "melee" | "ranged" | "shove" | "grapple";
  cause: string;
  bonus: number;
  roll: "normal" | "advantage" | "disadvantage";
  ignore_shield: boolean;
  modifiers: Array<Modifier>;
  protectors: Array<string>;
  seconds_left: number | null;
  shield?: number;
  dc?: number;
  save?: "str" | "dex";
  contest?: boolean;
  critical_on_hit?: boolean;
};

export type Option = {
  id: string;
  target_to?: [number, number] | null;
  attacker_to?: [number, number] | null;
  consequence?: "open" | "hazard" | "difficult" | "drop" | "blocked";
  roll?: "normal" | "advantage" | "disadvantage";
  label?: string;
  check?: {
    save?: string;
    skill?: string;
    ability?: string;
  };
  halves?: Array<string>;
  changes?: Array<string>;
  ability?: string;
};

export type Prompt = {
  id: string;
  kind: string;
  token: string;
  rule: string;
  reason: string;
  options: Array<Option>;
  default: string | null;
  suggested: string;
  automatic: boolean;
  seconds_left: number | null;
  target?: string | null;
  attacker?: string | null;
  dc?: number | null;
  grounds?: Array<"steady" | "larger" | "shield" | "hazard" | "drop" | "obstacle" | "immobile" | "reaction">;
  damage?: number | null;
  target_to?: Array<number> | null;
  consequence?: "open" | "hazard" | "difficult" | "drop" | "blocked" | null;
  risk?: Array<string>;
  form?: "attack" | "roll" | "squares" | "choice";
  title?: string;
  help?: string;
  order?: string | null;
  free?: boolean;
  roll_in?: number | null;
  reach?: number;
  unsure?: Array<{
    token: string;
    condition: string;
  }>;
  roll_with?: string | null;
};

export type Effect = {
  kind: "move";
  rule: string | null;
  reason: string;
  token: string;
  to: [number, number];
  elevation: number;
  path: Array<[number, number]>;
  forced: boolean;
  sources?: Array<string>;
} | {
  kind: "condition";
  rule: string | null;
  reason: string;
  token: string;
  condition: string;
  on: boolean;
  sources?: Array<string>;
} | {
  kind: "mount";
  rule: string | null;
  reason: string;
  token: string;
  mount: string | null;
  sources?: Array<string>;
} | {
  kind: "focus";
  rule: string | null;
  reason: string;
  token: string;
  target: string | null;
  sources?: Array<string>;
} | {
  kind: "stance";
  rule: string | null;
  reason: string;
  token: string;
  stance: string;
  on: boolean;
  sources?: Array<string>;
} | {
  kind: "rank";
  rule: string | null;
  reason: string;
  token: string;
  rank: "front" | "back" | "air";
  sources?: Array<string>;
} | {
  kind: "notice";
  rule: string | null;
  reason: string;
  message: string;
  sources?: Array<string>;
};

export type Waiting = {
  token: string | null;
  kind: string | null;
};

export type View = {
  encounter: string | null;
  revision: number;
  effects: Array<Effect>;
  attack: Attack | null;
  prompts: Array<Prompt>;
  waiting: Waiting | null;
  warnings: Array<{
    code: string;
    message: string;
    token: string;
  }>;
  blocking?: boolean;
  held?: {
    attack: string | null;
    attacker: string | null;
  } | null;
  reopen?: {
    token: string;
    kind: string;
    label: string;
  } | null;
};

export type TokenState = {
  id: Id;
  at: [number, number] | null;
  name: string;
  side: string | null;
  size: "tiny" | "small" | "medium" | "large" | "huge" | "gargantuan";
  width: number;
  length: number;
  cells: Array<[number, number]> | null;
  elevation: number;
  level: string | null;
  mount: string | null;
  reach?: number;
  min_reach?: number;
  speed?: number;
  fly?: number;
  initiative?: number;
  dex_mod?: number;
  proficiency?: number;
  cr?: number | null;
  hidden?: boolean;
  owners?: Array<Id>;
  traits?: string[];
  sheet?: Sheet;
  conditions: Array<string>;
  focus: string | null;
  reaction: boolean;
  stances: Array<string>;
  rank: "front" | "back" | "air";
  guarding: Array<string>;
  orders?: Orders;
  orders_in_force?: Orders;
  overrides?: Array<string>;
  in_melee?: boolean;
  walked?: number;
  ranks?: {
    front: {
      allowed: boolean;
      reason: string;
    };
    back: {
      allowed: boolean;
      reason: string;
    };
    air: {
      allowed: boolean;
      reason: string;
    };
  };
  reaches?: Array<number>;
  str_mod?: number;
  features?: Array<string>;
  immune?: Array<string>;
  actions?: Array<{
    action: string;
    label: string;
    hint: string;
    on?: boolean;
    fields?: Array<Field>;
  }>;
  unpinned?: Figures;
  senses?: Senses;
  sources?: Sources;
};

export type State = {
  title: string | null;
  tabletop: string | null;
  status: "running" | "paused" | "ended";
  rules: Rules;
  preset: string | null;
  grid: Grid;
  walls: Walls;
  terrain: Terrains;
  side_orders: SideOrders;
  turn: {
    token: string | null;
    round: number;
    with: Array<string>;
  } | null;
  tokens: Record<string, TokenState>;
  groups: Array<Array<string>>;
  overrides: Array<{
    id: string;
    op: "modifier" | "exempt" | "pin" | "feature";
    token: string | null;
    reason: string;
    target?: string | null;
    bonus?: number;
    roll?: "normal" | "advantage" | "disadvantage";
    label?: string;
    until?: string;
    rule?: string;
    set?: Figures;
    shown?: boolean;
    feature?: string;
    on?: boolean;
  }>;
  amendable: Array<{
    id: string;
    attacker: string;
    target: string | null;
    kind: string;
    outcome: string;
    damage: number | null;
    down: string | null;
    shove: string | null;
    critical?: boolean;
    damage_follows?: boolean;
    natural?: number;
    total?: number;
  }>;
  undo: string | null;
  problems?: Array<string>;
  orders?: Array<string>;
  picture?: Picture | null;
  turn_order?: Array<Array<string>>;
  by_sides?: boolean;
  done?: Array<string>;
  question?: string | null;
  redo?: string | null;
  passed_over?: Array<string>;
};

export type Field = {
  name: string;
  label?: string;
  about: string;
  type: "string" | "boolean" | "integer" | "number" | "token" | "object";
  choices: Array<string> | null;
  null: boolean;
  least?: number;
  most?: number;
  optional?: boolean;
  many?: boolean;
  default?: string | boolean | number | null;
};

export type Pack = {
  name: string;
  title: string;
  about: string;
  author: string;
  conflicts: Array<string>;
  settings: Array<Field>;
  systems?: Array<string>;
};

export type Offering = {
  name: string;
  title: string;
  about: string;
  rule: string;
  systems: Array<string>;
  sheet_names?: Array<string>;
  edition?: string | null;
};

export type Cells = Array<[number, number]>;

export type Splices = Array<{
  at: number;
  cut: number;
  walls?: Walls;
  terrain?: Terrains;
  patch?: number;
  cells?: Cells;
}>;

export type Picture = {
  id: Id;
  x: number;
  y: number;
  width: number;
  height: number;
};

export type Sheet = {
  ac?: number;
  to_hit?: number;
  damage?: string;
  str_save?: number;
  dex_save?: number;
  shield?: number;
  attacks?: Array<{
    name: string;
    to_hit?: number;
    damage?: string;
    reach?: number;
    ranged?: boolean;
    tags?: Array<string>;
  }>;
  skills?: Record<string, number>;
  tags?: Array<string>;
  escape_dc?: number;
};

export type Senses = Record<string, number>;

export type Sources = Record<string, Array<Id>>;

export type Condition = {
  name: string;
  title: string;
  about: string;
  rule: string;
  systems: Array<string>;
  sourced: boolean;
  harmless: boolean;
};

export type TabletopTurn = {
  token: Id;
  round: number;
  with?: Array<Id>;
};

export type Changes = {
  fields: Record<string, unknown>;
  tokens: Record<string, TokenState>;
  removed: Array<string>;
  splices: Splices;
};

export type Log = Array<{
  revision: number;
  rule: string | null;
  text: string;
}>;

export type Hello = {
  type: "result";
  id: string;
  protocol: number;
  version: string;
  role: "gm" | "player";
  player?: string;
  encounter?: string;
  display?: boolean;
  paired?: boolean;
};

export type Catalogue = {
  systems: Array<string>;
  presets: Array<{
    name: string;
    about: string;
    rules: Rules;
  }>;
  packs: Array<Pack>;
  standard?: Array<Pack>;
  features?: Array<Offering>;
  tags?: Array<Offering>;
  questions?: Array<{
    kind: string;
    label: string;
  }>;
  orders?: Array<{
    name: string;
    label: string;
    rule: string;
    choices: Array<string>;
  }>;
  overrides?: Array<{
    op: string;
    label: string;
    hint: string;
    rule: string | null;
    for_roll?: boolean;
    fields: Array<Field>;
  }>;
  problems?: Array<string>;
  start?: {
    rules: Rules;
    side_orders: SideOrders;
  };
  skills?: Array<Offering>;
  conditions?: Array<Condition>;
  senses?: Array<Offering>;
};

export type Result = View & { type: "result" | "update"; id?: string } & {
  views?: Record<string, Result>;
  onlooker?: Result;
  deleted?: boolean;
  state?: State;
  changes?: Changes;
  log?: Log;
  addresses?: Array<string>;
  app?: boolean;
  phones?: boolean;
  data?: string;
  base64?: string;
  parts?: number;
  backup?: {
    fights: number;
    updated: number | null;
    damaged: Array<string>;
    packs: Array<string>;
    packs_allowed: boolean;
  } | null;
  creatures?: Array<Figures>;
  text?: string;
  encounters?: Array<{
    id: string;
    title: string | null;
    tabletop: string | null;
    status: "running" | "paused" | "ended";
    round: number | null;
    tokens: number;
    revision: number;
    updated: number;
    live: boolean;
    bytes?: number;
  }>;
  space?: {
    used: number;
    free: number;
  };
  examples?: Array<{
    name: string;
    title: string;
    about: string;
    hint: string;
    packs: Array<string>;
  }>;
  folders?: Array<{
    path: string;
    installed: string | null;
    current: boolean;
  }>;
  override?: string;
  key?: string;
  players?: Array<string>;
  display?: boolean;
  record?: Array<{
    action: number;
    lines: Array<string>;
  }>;
  more?: boolean;
  asking?: Array<{
    id: string;
    name: string;
    origin: string | null;
    code: string;
    seconds_left: number;
    tabletop: string;
  }>;
  pairings?: Array<{
    id: string;
    name: string;
    origin: string | null;
    paired: string;
    tabletop: string;
  }>;
  path?: Array<[number, number]>;
  provokes?: Array<{
    at: [number, number];
    token: string;
    kind: string;
  }>;
  spared?: Array<{
    token: string;
    reason: string;
  }>;
  obstacle?: string | null;
  feet?: number | null;
  kind?: string | null;
  picture?: string | null;
  rows?: Array<string>;
  systems?: Array<string>;
  presets?: Array<{
    name: string;
    about: string;
    rules: Rules;
  }>;
  packs?: Array<Pack>;
  standard?: Array<Pack>;
  features?: Array<Offering>;
  tags?: Array<Offering>;
  questions?: Array<{
    kind: string;
    label: string;
  }>;
  orders?: Array<{
    name: string;
    label: string;
    rule: string;
    choices: Array<string>;
  }>;
  overrides?: Array<{
    op: string;
    label: string;
    hint: string;
    rule: string | null;
    for_roll?: boolean;
    fields: Array<Field>;
  }>;
  problems?: Array<string>;
  start?: {
    rules: Rules;
    side_orders: SideOrders;
  };
  skills?: Array<Offering>;
  conditions?: Array<Condition>;
  senses?: Array<Offering>;
  scenario?: {
    title: string;
    about: string;
    hint: string;
    credit: string;
    requests: Array<Record<string, unknown>>;
    setup: number;
    picture?: {
      x: number;
      y: number;
      width: number;
      height: number;
    } | null;
  };
  attacks?: Array<Attack | null>;
};

export type Wall = Walls[number];

export type Terrain = Terrains[number];

export type Size = TokenState["size"];

export type Rank = TokenState["rank"];

export type Roll = Attack["roll"];

export type Consequence = NonNullable<Option["consequence"]>;

export type Check = NonNullable<Option["check"]>;

export type Action = NonNullable<TokenState["actions"]>[number];

export type Amendable = State["amendable"][number];

export type LogLine = NonNullable<Result["log"]>[number];

export type StoredEncounter = NonNullable<Result["encounters"]>[number];

export type Scenario = NonNullable<Result["scenario"]>;
