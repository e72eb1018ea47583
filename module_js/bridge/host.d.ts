// What the bridge asks of a tabletop, in the sidecar's own cells and ids. docs/adapters.md explains it.
import type { Driver, Fields, Board as Shown, Standing } from "../client/driver.js";
import type * as Wire from "../client/protocol.js";
import type { Pairing } from "../client/sidecar-client.js";

/** One page, or without `tab` all of a user's. */
export type Address = { user: string; tab?: string };
export type Sender = Required<Address> & { gm: boolean };

/** Who is at this page, and how it reaches the game's other pages. */
export interface Channel {
  gm: boolean;
  user: string;
  /** `listen` says who sent each message, and `post` keeps one to its user. Otherwise anyone may read and write. */
  signed?: boolean;
  /** Where it is not `signed`: a text that only this player and the GMs can read, which seals their messages. */
  secret?(player: string): Promise<string | null>;
  /** Everyone in the game who is not a GM. */
  players(): string[];
  /** The users who are connected. Without it, the players' pages call in every few seconds. */
  online?(): string[];
  /** False while this page is cut off from the others. */
  isConnected?(): boolean;
  post(message: object, to?: string): void;
  listen(hear: (message: unknown, sender?: { user: string; gm: boolean }) => void): void;
}

export interface Host<S extends Driver = Driver> {
  pairing(): Pairing | null;
  /** How long a roll or a drag waits for the sidecar, in milliseconds. */
  patience(): number;
  /** The ids of the fights that are on. */
  fights(): string[];
  /** Whether one that is no longer among them has ended, and is not merely out of view. */
  hasEnded(fight: string): boolean;
  /** On the relay's page. `begun` is true if the fight has been started just now. */
  open(fight: string, link: FightLink, begun: boolean): HostedFight;
  /** On every page. Null for a fight that this page does not show. */
  seat(fight: string): S | null;
}

export type Turn = NonNullable<Wire.State["turn"]>;
export type Scenery = { walls?: Wire.Wall[]; terrain?: Wire.Terrain[] };
export type TokenEffect = Extract<Wire.Effect, { kind: "move" | "condition" | "mount" }>;
/** The page that sent a walk. */
export type Walker = { address: Address; ticket: string | undefined };

/** One fight on the tabletop, as the relay's page reads and changes it. */
export interface HostedFight {
  /** The sidecar's id for it. */
  encounter: string;
  /** More fields for the first `scene.sync`. Each set is tried in turn, until one is taken. */
  opening(known: Look | null): Promise<Fields[]>;
  /** Throws if the fight cannot be played. Each token always has the same fields, and none need be in range. */
  read(): { tokens: Wire.Token[]; grid?: Wire.Grid; side_orders?: Wire.SideOrders; remarks: string[] };
  readScenery(): Scenery;
  /** The tracker's turn, after any that it has passed since the last call. */
  turns(reported: Turn | null): Turn[];
  turn(): Turn | null;
  setTurn(turn: Turn): unknown;
  /** Keeps orders that were changed at the sidecar. Null removes one. */
  setOrders?(token: string, changes: Wire.OrderChanges): Promise<unknown>;
  setSideOrders?(orders: Wire.SideOrders): Promise<unknown>;
  /** Makes one token's effects true for everyone, in order. */
  apply(token: string, effects: TokenEffect[], walker?: Walker): Promise<unknown>;
  /** Whether a token is between two places, so that where it is says nothing. */
  isMoving(token: string): boolean;
  /** The dice for a roll that nobody is asked for. Null leaves it to be typed. */
  roller(prompt: Wire.Prompt, option: Wire.Option): (() => Promise<number | null | undefined>) | null;
  /** What else the GM must know. */
  problems?(state: Wire.State | undefined): string[];
  /** Each update, before its effects are applied. What it returns is run when they have been. */
  heard?(update: Wire.Result): () => Promise<unknown>;
  /** In the fight's queue: before changes are reported, and after the pages have been told of them. */
  beforeReport?(): Promise<unknown>;
  follow?(): Promise<unknown>;
  /** Sees a page's request first, and answers it if it is of a type of the tabletop's own. */
  intercept?(request: Asked): Promise<Wire.Result> | undefined;
  /** In the fight's queue: sends a page's request, with what the tabletop does before and after. */
  send(request: Asked, seen: Look): Promise<Wire.Result>;
}

/** What the bridge gives a `HostedFight`. */
export interface FightLink {
  closed: boolean;
  /** The sidecar's version. */
  version: string | undefined;
  /** Says that there is something new to `read`, or with "map" to `readScenery` too. */
  changed(what: "creatures" | "map"): void;
  republish(): void;
  /** The GM's view as of now. */
  look(): Look;
  /** As the GM, and only from the fight's queue. */
  send: Send;
  /** Runs a job in the fight's queue, with the board up to date. */
  run<T>(job: (seen: Look) => Promise<T>): Promise<T>;
  /** Settles when the tabletop has caught up with the effects so far. */
  applied(): Promise<void>;
  /** The latest page of one of these users. */
  pageOf(users: string[]): Address | null;
}

export type Send = (type: string, fields?: Fields) => Promise<Wire.Result>;
export type Look = Wire.Result & { state: Wire.State };
export type Request = { fight: string | null; type: string; fields: Fields; extras: Extras };
/** `send` sends as that user. */
export type Asked = Request & { from: Sender; send: Send };

/** What goes with a request for the relay's own use. A tabletop may add its own. */
export interface Extras {
  /** Names the request, so that its sender can give it up. */
  ticket?: string;
  /** The sender rolls the attack that comes of this. */
  rolls?: boolean;
  /** A GM does not wait for what is open. */
  insist?: boolean;
  [more: string]: unknown;
}

export type News = { text: string; warning: boolean };
/** `shown` is what an onlooker may read of it, or null if they may not know of it. Only GMs get it. */
export type SeenAttack = Wire.Attack & { shown?: Wire.Modifier[] | null };
export type Reply = Omit<Wire.Result, "attack"> & { attack: SeenAttack | null };

/** A fight as one user may see it. `news` and `log` are since the last view, and only a GM's has `present`. */
export type View = Standing & { state: Shown; news: News[]; log: Wire.LogLine[]; present?: string[] };
/** What a player has besides the onlooker's view, on a channel that is not signed. */
export type OwnPart = Standing & Pick<Shown, "tokens" | "amendable" | "side_orders"> & { ambush: Wire.LogLine[] };
export type Bulletin = {
  fight: string;
  serial: number;
  view: View | null;
  problems: string[];
  own?: [player: string, OwnPart][];
};
