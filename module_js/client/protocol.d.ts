// Written from schemas/ by `npm run generate`. Do not edit.

export type Id = string;

/**
 * @minItems 2
 * @maxItems 2
 */
export type Position = [number, number];

export type Path = [number, number][];

export interface Token {
  id: Id;
  /**
   * @minItems 2
   * @maxItems 2
   */
  at?: [number, number] | null;
  name?: string;
  side: string | null;
  /**
   * Medium by default.
   */
  size?: "tiny" | "small" | "medium" | "large" | "huge" | "gargantuan";
  width?: number | null;
  length?: number | null;
  cells?: [number, number][] | null;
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
  owners?: Id[];
  traits?: string[];
  sheet?: Sheet;
  conditions?: string[];
  orders?: Orders;
  reaches?: number[];
  str_mod?: number;
  features?: string[];
  immune?: string[];
  portrait?: Portrait;
  senses?: Senses;
  sources?: Sources;
  always_numbered?: boolean;
  alias?: string | null;
}

export interface TokenChange {
  id: Id;
  /**
   * @minItems 2
   * @maxItems 2
   */
  at?: [number, number] | null;
  name?: string;
  side?: string | null;
  /**
   * Medium by default.
   */
  size?: "tiny" | "small" | "medium" | "large" | "huge" | "gargantuan";
  width?: number | null;
  length?: number | null;
  cells?: [number, number][] | null;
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
  owners?: Id[];
  traits?: string[];
  sheet?: Sheet;
  conditions?: string[];
  orders?: Orders;
  reaches?: number[];
  str_mod?: number;
  features?: string[];
  immune?: string[];
  portrait?: Portrait;
  senses?: Senses;
  sources?: Sources;
  always_numbered?: boolean;
  alias?: string | null;
}

export interface Figures {
  name?: string;
  side?: string | null;
  /**
   * Medium by default.
   */
  size?: "tiny" | "small" | "medium" | "large" | "huge" | "gargantuan";
  width?: number | null;
  length?: number | null;
  cells?: [number, number][] | null;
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
  owners?: Id[];
  traits?: string[];
  sheet?: Sheet;
  reaches?: number[];
  str_mod?: number;
  features?: string[];
  immune?: string[];
  portrait?: Portrait;
  senses?: Senses;
}

export type Orders = Record<string, string>;

export type OrderChanges = Record<string, string | null>;

export interface SideOrders {
  [k: string]: Orders;
}

export type Rules = {preset?: string; system?: string; timeout?: number} & Record<string, unknown>;

export interface Grid {
  /**
   * The kind of map.
   */
  kind: "square" | "hex" | "gridless";
  width?: number;
  height?: number;
  distance?: number;
  /**
   * Of distance.
   */
  units?: "ft" | "m";
  tolerance?: number;
  columns?: boolean;
}

export type Walls = {
  from: Position;
  to: Position;
  low?: boolean;
  /**
   * It stops only what starts on this side, facing along it.
   */
  one_way?: "left" | "right";
  levels?: Id[];
  bottom?: number;
  top?: number;
  terrain?: boolean;
  /**
   * For a door. An open one stops nothing.
   */
  door?: "shut" | "open";
  curtain?: boolean;
}[];

export type Terrains = {
  /**
   * What the cells are.
   */
  kind: "difficult" | "hazard" | "drop" | "solid" | "obscured";
  cells: Cells;
  levels?: Id[];
  bottom?: number;
  top?: number;
  magical?: boolean;
  secret?: boolean;
}[];

export interface Modifier {
  rule: string;
  bonus: number;
  roll: "normal" | "advantage" | "disadvantage";
  ignore_shield: boolean;
  reason: string;
  code?: string;
}

export interface Attack {
  id: string | null;
  attacker: string;
  target: string | null;
  kind: "melee" | "ranged" | "shove" | "grapple";
  cause: string;
  bonus: number;
  roll: "normal" | "advantage" | "disadvantage";
  ignore_shield: boolean;
  modifiers: Modifier[];
  protectors: string[];
  seconds_left: number | null;
  shield?: number;
  dc?: number;
  /**
   * For a 5e shove or grapple, the target's better save, if it gets one.
   */
  save?: "str" | "dex";
  contest?: boolean;
  critical_on_hit?: boolean;
}

export interface Option {
  id: string;
  /**
   * @minItems 2
   * @maxItems 2
   */
  target_to?: [number, number] | null;
  /**
   * @minItems 2
   * @maxItems 2
   */
  attacker_to?: [number, number] | null;
  /**
   * What the target steps into.
   */
  consequence?: "open" | "hazard" | "difficult" | "drop" | "blocked";
  /**
   * For a save.
   */
  roll?: "normal" | "advantage" | "disadvantage";
  label?: string;
  check?: {
    save?: string;
    skill?: string;
    ability?: string;
  };
  halves?: string[];
  changes?: string[];
  ability?: string;
}

export interface Prompt {
  id: string;
  kind: string;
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
  dc?: number | null;
  grounds?: ("steady" | "larger" | "shield" | "hazard" | "drop" | "obstacle" | "immobile" | "reaction")[];
  damage?: number | null;
  target_to?: number[] | null;
  /**
   * Of that push.
   */
  consequence?: "open" | "hazard" | "difficult" | "drop" | "blocked" | null;
  risk?: string[];
  /**
   * How to ask it.
   */
  form?: "attack" | "roll" | "squares" | "choice";
  title?: string;
  help?: string;
  order?: string | null;
  free?: boolean;
  roll_in?: number | null;
  reach?: number;
  unsure?: {
    token: string;
    condition: string;
  }[];
  roll_with?: string | null;
}

export interface Waiting {
  token: string | null;
  kind: string | null;
}

export interface View {
  encounter: string | null;
  revision: number;
  effects: Effect[];
  attack: Attack | null;
  prompts: Prompt[];
  waiting: Waiting | null;
  warnings: {
    code: string;
    message: string;
    token: string;
  }[];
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
}

export interface TokenState {
  id: Id;
  /**
   * @minItems 2
   * @maxItems 2
   */
  at: [number, number] | null;
  name: string;
  side: string | null;
  /**
   * Medium by default.
   */
  size: "tiny" | "small" | "medium" | "large" | "huge" | "gargantuan";
  width: number;
  length: number;
  cells: [number, number][] | null;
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
  owners?: Id[];
  traits?: string[];
  sheet?: Sheet;
  conditions: string[];
  focus: string | null;
  reaction: boolean;
  stances: string[];
  /**
   * Its rank.
   */
  rank: "front" | "back" | "air";
  guarding: string[];
  orders?: Orders;
  orders_in_force?: Orders;
  overrides?: string[];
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
  reaches?: number[];
  str_mod?: number;
  features?: string[];
  immune?: string[];
  actions?: {
    action: string;
    label: string;
    hint: string;
    on?: boolean;
    fields?: Field[];
  }[];
  unnumbered?: string;
  letter?: string;
  unpinned?: Figures;
  portrait?: Portrait;
  senses?: Senses;
  sources?: Sources;
  "hit_points.hp"?: number;
  "hit_points.temp_hp"?: number;
  "hit_points.bloodied"?: boolean;
  hp?: number;
  temp_hp?: number;
  bloodied?: boolean;
  alias?: string | null;
}

export interface State {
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
    with: string[];
  } | null;
  tokens: {
    [k: string]: TokenState;
  };
  groups: string[][];
  overrides: {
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
  }[];
  amendable: {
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
  }[];
  undo: string | null;
  problems?: string[];
  orders?: string[];
  picture?: Picture | null;
  turn_order?: string[][];
  by_sides?: boolean;
  party?: string;
  done?: string[];
  question?: string | null;
  redo?: string | null;
  passed_over?: string[];
}

export interface Field {
  name: string;
  label?: string;
  about: string;
  type: "string" | "boolean" | "integer" | "number" | "token" | "object";
  choices: string[] | null;
  null: boolean;
  least?: number;
  most?: number;
  optional?: boolean;
  many?: boolean;
  default?: string | boolean | number | null;
}

export interface Pack {
  name: string;
  title: string;
  about: string;
  author: string;
  conflicts: string[];
  settings: Field[];
  systems?: string[];
}

export interface Offering {
  name: string;
  title: string;
  about: string;
  rule: string;
  systems: string[];
  sheet_names?: string[];
  edition?: string | null;
}

export type Cells = [number, number][];

export type Splices = ({
  [k: string]: unknown;
} & {
  at: number;
  cut: number;
  walls?: Walls;
  terrain?: Terrains;
  patch?: number;
  cells?: Cells;
})[];

export interface Picture {
  id: Id;
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Sheet {
  ac?: number;
  hp?: number;
  strikes?: number;
  to_hit?: number;
  damage?: string;
  str_save?: number;
  dex_save?: number;
  shield?: number;
  attacks?: {
    name: string;
    to_hit?: number;
    damage?: string;
    reach?: number;
    ranged?: boolean;
    tags?: string[];
  }[];
  skills?: {
    [k: string]: number;
  };
  tags?: string[];
  escape_dc?: number;
  /**
   * The largest creature that its hits grapple, where its stat block has a limit.
   */
  grapples_up_to?: "tiny" | "small" | "medium" | "large" | "huge" | "gargantuan";
}

export type Portrait = string | null;

export interface Senses {
  [k: string]: number;
}

export interface Sources {
  [k: string]: Id[];
}

export interface Condition {
  name: string;
  title: string;
  about: string;
  rule: string;
  systems: string[];
  sourced: boolean;
  harmless: boolean;
}

export interface TabletopTurn {
  token: Id;
  round: number;
  with?: Id[];
}

export interface Changes {
  fields: {
    [k: string]: unknown;
  };
  tokens: {
    [k: string]: TokenState;
  };
  removed: string[];
  splices: Splices;
}

export type Log = {
  revision: number;
  rule: string | null;
  text: string;
}[];

export interface Sight {
  [k: string]: {
    [k: string]: {
      from: number[];
      to: number[];
      sees: boolean;
    }[];
  };
}

export interface Interval {
  mean: number;
  low: number;
  high: number;
}

export interface Playtest {
  status: "running" | "done" | "cancelled" | "failed";
  problem: string | null;
  done: number;
  total: number;
  fights: number;
  seed: number;
  revision: number;
  measures: {
    name: "party_wins" | "rounds" | "party_damage" | "party_downed" | "questions" | "forced_moves";
    label: string;
  }[];
  results: {
    name: string;
    rules: Rules;
    cut_off: number;
    party_wins: Interval;
    rounds: Interval;
    party_damage: Interval;
    party_downed: Interval;
    questions: Interval;
    forced_moves: Interval;
  }[];
  findings: string[];
  notes: string[];
}

export type Effect =
  | {
      kind: "move";
      rule: string | null;
      reason: string;
      token: string;
      /**
       * @minItems 2
       * @maxItems 2
       */
      to: [number, number];
      elevation: number;
      path: [number, number][];
      forced: boolean;
      sources?: string[];
    }
  | {
      kind: "condition";
      rule: string | null;
      reason: string;
      token: string;
      condition: string;
      on: boolean;
      sources?: string[];
    }
  | {
      kind: "mount";
      rule: string | null;
      reason: string;
      token: string;
      mount: string | null;
      sources?: string[];
    }
  | {
      kind: "focus";
      rule: string | null;
      reason: string;
      token: string;
      target: string | null;
      sources?: string[];
    }
  | {
      kind: "stance";
      rule: string | null;
      reason: string;
      token: string;
      stance: string;
      on: boolean;
      sources?: string[];
    }
  | {
      kind: "rank";
      rule: string | null;
      reason: string;
      token: string;
      rank: "front" | "back" | "air";
      sources?: string[];
    }
  | {
      kind: "notice";
      rule: string | null;
      reason: string;
      message: string;
      sources?: string[];
    };

export interface Hello {
  type: "result";
  id: string;
  protocol: number;
  version: string;
  role: "gm" | "player";
  player?: string;
  encounter?: string;
  display?: boolean;
  paired?: boolean;
}

export interface Catalogue {
  systems: string[];
  presets: {
    name: string;
    about: string;
    rules: Rules;
    favours?: string;
  }[];
  packs: Pack[];
  standard?: Pack[];
  features?: Offering[];
  tags?: Offering[];
  questions?: {
    kind: string;
    label: string;
  }[];
  orders?: {
    name: string;
    label: string;
    rule: string;
    choices: string[];
  }[];
  overrides?: {
    op: string;
    label: string;
    hint: string;
    rule: string | null;
    for_roll?: boolean;
    fields: Field[];
  }[];
  problems?: string[];
  start?: {
    rules: Rules;
    side_orders: SideOrders;
  };
  skills?: Offering[];
  conditions?: Condition[];
  senses?: Offering[];
}

export type Result = View & {
  type: "result" | "update";
  views?: {
    [k: string]: Result;
  };
  onlooker?: Result;
  deleted?: boolean;
  state?: State;
  changes?: Changes;
  log?: Log;
  addresses?: string[];
  app?: boolean;
  phones?: boolean;
  data?: string;
  base64?: string;
  parts?: number;
  backup?: {
    fights: number;
    updated: number | null;
    damaged: string[];
    packs: string[];
    packs_allowed: boolean;
  } | null;
  creatures?: Figures[];
  creature?: Figures;
  unread?: string[];
  text?: string;
  encounters?: {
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
  }[];
  space?: {
    used: number;
    free: number;
  };
  recap?: {
    sides: {
      side: string;
      turned: number;
      helped: number;
      provoked: number;
      slipped: number;
      pushed: number;
      knocked_prone: number;
      fell: number;
    }[];
    lines: string[];
  };
  examples?: {
    name: string;
    title: string;
    about: string;
    hint: string;
    packs: string[];
  }[];
  folders?: {
    path: string;
    installed: string | null;
    current: boolean;
  }[];
  override?: string;
  key?: string;
  players?: string[];
  display?: boolean;
  record?: {
    action: number;
    lines: string[];
  }[];
  more?: boolean;
  asking?: {
    id: string;
    name: string;
    origin: string | null;
    code: string;
    seconds_left: number;
    tabletop: string;
  }[];
  pairings?: {
    id: string;
    name: string;
    origin: string | null;
    paired: string;
    tabletop: string;
  }[];
  path?: [number, number][];
  provokes?: {
    /**
     * @minItems 2
     * @maxItems 2
     */
    at: [number, number];
    token: string;
    kind: string;
  }[];
  spared?: {
    token: string;
    reason: string;
  }[];
  obstacle?: string | null;
  feet?: number | null;
  kind?: string | null;
  picture?: string | null;
  playtest?: Playtest;
  rows?: string[];
  systems?: string[];
  presets?: {
    name: string;
    about: string;
    rules: Rules;
    favours?: string;
  }[];
  packs?: Pack[];
  standard?: Pack[];
  features?: Offering[];
  tags?: Offering[];
  questions?: {
    kind: string;
    label: string;
  }[];
  orders?: {
    name: string;
    label: string;
    rule: string;
    choices: string[];
  }[];
  overrides?: {
    op: string;
    label: string;
    hint: string;
    rule: string | null;
    for_roll?: boolean;
    fields: Field[];
  }[];
  problems?: string[];
  start?: {
    rules: Rules;
    side_orders: SideOrders;
  };
  skills?: Offering[];
  conditions?: Condition[];
  senses?: Offering[];
  scenario?: {
    title: string;
    about: string;
    hint: string;
    credit: string;
    requests: {
      [k: string]: unknown;
    }[];
    setup: number;
    level?: string | null;
    picture?: {
      x: number;
      y: number;
      width: number;
      height: number;
    } | null;
  };
  attacks?: (Attack | null)[];
  id?: string;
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
