// What an adapter supplies. Lengths and points are in the tabletop's own map units.
import type { Standing } from "../../client/driver.js";
import type { LogLine, Position, State } from "../../client/protocol.js";

export type Point = Position;

export interface Layout {
  kind: "square" | "hex" | "gridless";
  /** Hexes have flat tops. */
  columns: boolean;
  /** From the centre of a cell to its neighbour's. */
  cell: number;
  /** The centre of cell (0, 0). */
  origin: Point;
  /** What a cell stands for, such as 5 and "ft". */
  distance: number;
  units: string;
}

/** A creature, as the tabletop has it. */
export interface Piece {
  id: string;
  name: string;
  /** Players may not learn its name. */
  nameless: boolean;
  centre: Point;
  /** Its cells along x and y. */
  span: Point;
  /** An even span of hexes is centred on a corner, below or right of its first hex unless flipped. */
  flipped: boolean;
  level: string;
  hidden: boolean;
  /** Those that the tabletop has a switch of its own for. */
  conditions: Record<string, boolean>;
  owners: string[];
  initiative: number;
}

export interface Barrier {
  points: Point[];
  level: string;
  low: boolean;
  /** It stops sight, and not steps. */
  curtain?: boolean;
  /** Sight goes into it, and not out of the far side. */
  terrain?: boolean;
  door?: "shut" | "open";
}

/** A shape whose notes say that it is fog. */
export interface Area {
  points: Point[];
  level: string;
}

export type Turn = NonNullable<State["turn"]>;

export interface Tabletop {
  /** As "planarally", and as people write it. */
  name: string;
  title: string;
  gm: boolean;
  user: string;
  /** Everyone in the game who is not a GM. */
  players(): string[];
  /** The map on show, or null while none is. Its id is the encounter's. One that is still loading is not `atPeace`. */
  scene(): { id: string; title: string; fighting: boolean; atPeace: boolean } | null;
  layout(): Layout;
  /** Called for every frame that is drawn. */
  pieces(): Piece[];
  barriers(): Barrier[];
  fog(): Area[];
  /** Whether this player has no way of knowing of it: it is kept off their list of turns, and out of their sight. */
  conceals(id: string): boolean;
  turn(): Turn | null;
  setTurn(turn: Turn): void;
  /** What is written down for a creature, by label. Only the GM and its owners may be able to read it. */
  notes(id: string): Map<string, string>;
  /** Whether this user may set its notes and conditions. */
  mayEdit(id: string): boolean;
  /** An empty text removes the note. */
  setNote(id: string, label: string, text: string): void;
  /** Only for one of a piece's own `conditions`. */
  setCondition(id: string, condition: string, on: boolean): void;
  /** For everyone. */
  move(id: string, centre: Point): Promise<unknown>;
  /** Rolls a sum such as 1d8+3. With `keep`, only the highest or lowest of its first dice counts. */
  roll(dice: string, how: { open: boolean; keep?: "high" | "low" }): Promise<number>;
  selected(): string | null;
  /** A point on the map is on the page at (point + pan) × zoom. */
  camera(): { zoom: number; pan: Point; level: string };
  /** Where on the page the panel begins. */
  corner(): Point;
  /** Puts an element over the creatures and under the fog. */
  underFog(element: SVGElement): void;
  /** To the game's other pages. Anyone may read it, and nothing says who sent it. */
  post(message: object): void;
  listen(hear: (message: unknown) => void): void;
}

/** A fight, as one viewer may see it. */
export type Sight = Standing & { state: Omit<State, "walls" | "terrain">; log: LogLine[] };
