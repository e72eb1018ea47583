// What an adapter supplies. Lengths and points are in the tabletop's own map units.
import type { Terrain } from "../../client/protocol.js";
import type { Body, Layout, Point } from "../frame.js";
import type { Channel, Turn } from "../host.js";

export type { Layout, Point, Turn };

/** A creature, as the tabletop has it. */
export interface Piece extends Body {
  id: string;
  name: string;
  /** Players may not learn its name. */
  nameless: boolean;
  centre: Point;
  level: string;
  hidden: boolean;
  /** Those that the tabletop has a switch of its own for. */
  conditions: Record<string, boolean>;
  owners: string[];
  initiative: number;
  /** The id of the piece that it rides. */
  mount?: string | null;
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

/** An outline. It holds the cells whose centres are inside. */
export interface Area {
  points: Point[];
  level: string;
}

export interface Tabletop extends Channel {
  /** As "planarally", and as people write it. */
  name: string;
  title: string;
  /** The map on show, or null while none is. Its id is the encounter's. One that is still loading is not `atPeace`. */
  scene(): { id: string; title: string; fighting: boolean; atPeace: boolean } | null;
  layout(): Layout;
  /** Called for every frame while something moves. */
  pieces(): Piece[];
  barriers(): Barrier[];
  terrain?(): (Area & Pick<Terrain, "kind" | "secret">)[];
  /** Calls `changed` when what any of these give may have changed. Without it they are read again and again. */
  watch?(changed: () => void): void;
  /** Whether this player has no way of knowing of it: it is kept off their list of turns, and out of their sight. */
  conceals?(id: string): boolean;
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
  /** Seats a rider, or with null unseats it. Without it, a mount is kept as a note. */
  setMount?(id: string, mount: string | null): Promise<unknown>;
  /** Rolls a sum such as 1d8+3. With `keep`, only the highest or lowest of its first dice counts. */
  roll(dice: string, how: { open: boolean; keep?: "high" | "low" }): Promise<number>;
  selected(): string | null;
  /** A point on the map is on the page at (point + pan) × zoom. */
  camera(): { zoom: number; pan: Point; level: string };
  /** Where on the page the panel begins. */
  corner(): Point;
  /** Puts an element over the creatures and under the fog. */
  underFog(element: SVGElement): void;
}
