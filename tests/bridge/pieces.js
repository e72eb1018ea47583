/** An adapter's tabletop, of plain data. */

export const SQUARES = { kind: "square", columns: false, cell: 50, origin: [25, 25], distance: 5, units: "ft" };

export const centreOf = (x, y) => [50 * x + 25, 50 * y + 25];

export function piece(name, x, y, more) {
  const plain = { nameless: false, span: [1, 1], flipped: false, level: "ground", hidden: false, initiative: 0 };
  const id = name.toLowerCase();
  return { id, name, centre: centreOf(x, y), conditions: { dead: false }, owners: [], notes: {}, ...plain, ...more };
}

/** It has only what the first release's guide asked for. While it is `stuck`, its moves are only noted. */
export function tabletopWith(pieces, more) {
  const find = (id) => pieces.find((each) => each.id === id);
  const tabletop = {
    name: "test",
    moves: [],
    walls: [],
    now: null,
    players: () => ["ann", "bob"],
    layout: () => SQUARES,
    pieces: () => pieces,
    barriers: () => tabletop.walls,
    turn: () => tabletop.now,
    setTurn: (now) => Object.assign(tabletop, { now }),
    notes: (id) => new Map(Object.entries(find(id).notes)),
    setNote: (id, label, text) => Object.assign(find(id).notes, { [label]: text }),
    setCondition: (id, condition, on) => Object.assign(find(id).conditions, { [condition]: on }),
    move: async (id, centre) =>
      tabletop.moves.push([id, centre]) && (tabletop.stuck || Object.assign(find(id), { centre })),
    ...more,
  };
  return tabletop;
}
