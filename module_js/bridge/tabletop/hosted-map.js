/**
 * The fight on a `Tabletop`'s map, as the bridge reads and changes it.
 * @import { Position } from "../../client/protocol.js"
 * @import { FightLink, HostedFight } from "../host.js"
 * @import { TabletopSeat } from "./seat.js"
 */

import { recall, remember } from "../../client/memory.js";
import { same } from "../../client/tools.js";
import { refusal } from "../errors.js";
import { Frame, near } from "../frame.js";
import { sceneryOf, tokensOf } from "./board.js";
import { claims, RIDES } from "./claims.js";
import { setCondition } from "./figures.js";

/** How long a creature that the sidecar has moved may take to get there. */
const ARRIVAL_MS = 3000;

/** @type {(seat: TabletopSeat, encounter: string, link: FightLink) => HostedFight} */
export function hostedMap(seat, encounter, link) {
  const { tabletop, bridge } = seat;
  /** Where each creature that is on its way is going. @type {Map<string, Position>} */
  const due = new Map();
  let [sceneryRemarks, secretNames] = /** @type {string[][]} */ ([[], []]);
  const claimed = claims(tabletop);
  const pieceOf = (/** @type {string} */ id) => tabletop.pieces().find((piece) => piece.id === id);
  const frame = () => new Frame(tabletop.layout());

  return {
    encounter,
    async opening(known) {
      const fields = { title: tabletop.scene()?.title, tabletop: tabletop.name, resume: true };
      if (known) return [fields];
      // The last fight's rules may name a pack that has gone since.
      const starts = [JSON.parse(recall("localStorage", "rules") ?? "null"), (await bridge.catalogue())?.start];
      return starts.map((rules) => ({ ...fields, ...(rules ?? starts[1]) }));
    },
    read() {
      // The sidecar is not told of a change to one of these, and yet the GM must read it.
      const names = tabletop.pieces().flatMap(({ name, nameless }) => (nameless ? name : []));
      if (!same(names, secretNames)) link.republish();
      secretNames = names;
      return { grid: frame().grid, tokens: tokensOf(tabletop, frame()), remarks: claimed() };
    },
    readScenery() {
      const { remarks, ...scenery } = sceneryOf(tabletop, frame());
      sceneryRemarks = remarks;
      return scenery;
    },
    problems: () => sceneryRemarks,
    turn: () => tabletop.turn(),
    turns: () => [tabletop.turn() ?? []].flat(),
    setTurn: (turn) => tabletop.setTurn(turn),
    async apply(id, effects) {
      for (const effect of effects) {
        if (effect.kind === "condition") setCondition(tabletop, id, effect.condition, effect.on);
        if (effect.kind !== "mount") continue;
        await (tabletop.setMount
          ? tabletop.setMount(id, effect.mount)
          : tabletop.setNote(id, RIDES, effect.mount ?? ""));
      }
      const [piece, move] = [pieceOf(id), effects.findLast((effect) => effect.kind === "move")];
      if (!piece || !move) return;
      const elevation = `${move.elevation || ""}`;
      if (elevation !== (tabletop.notes(id).get("Elevation") ?? "")) tabletop.setNote(id, "Elevation", elevation);
      due.set(id, move.to);
      // A move that fails is put right when its time is up, by reporting where the creature really is.
      setTimeout(() => due.get(id) === move.to && due.delete(id) && link.changed("creatures"), ARRIVAL_MS);
      await tabletop.move(id, frame().centre(piece, move.to));
    },
    isMoving(id) {
      const piece = due.has(id) && pieceOf(id);
      if (piece && near(frame().at(piece, piece.centre), due.get(id))) due.delete(id);
      return due.has(id);
    },
    roller: (prompt, option) => seat.dice(prompt, option).roll,
    async follow() {
      const { rules, side_orders } = link.look().state;
      remember("localStorage", "rules", JSON.stringify({ rules, side_orders }));
    },
    intercept() {
      if (!tabletop.watch) link.changed("map");
      return undefined;
    },
    async send({ type, fields, extras, send }, { state }) {
      const from = /** @type {Position | undefined} */ (extras.from);
      if (from && !near(from, state.tokens[String(fields.token)]?.at)) throw refusal("stale");
      // The GM is told when a player changes a creature's reach, so no attack of its may go beyond that.
      if (Number(fields.reach) > (state.tokens[String(fields.attacker)]?.reach ?? Infinity)) delete fields.reach;
      const result = await send(type, fields);
      // Its sender shows the token where it was dropped until it is answered.
      await link.applied();
      return result;
    },
  };
}
