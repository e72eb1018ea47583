/**
 * Carries the party, the rules and everyone's links over to a new fight.
 * @import { Table } from "../fight/table.js"
 */

import { recall, remember } from "../../client/memory.js";
import { button, note, row, section } from "../../client/views/controls.js";
import { icon } from "../../client/views/icons.js";
import { toast } from "../kit/toasts.js";
import { begin } from "../start/opening.js";
import { showing } from "../start/transfer.js";
import { blankGrid } from "./grids.js";
import { heroesOf, stem } from "./roster.js";

const ABOUT = "A new, empty map with the party, their orders and these rules. Players' and the display's links follow.";

/** @param {Table} table */
export function nextFightButton({ fight }) {
  const next = async () => {
    const { client, state } = fight;
    const { title, rules, side_orders, by_sides, grid } = state;
    const name = stem(title || "Fight");
    const number = Number(title?.slice(name.length) || 1) + 1;
    const scene = { title: `${name.slice(0, 190)} ${number}`, rules, side_orders, by_sides, grid: blankGrid(grid) };
    await begin(client, scene, async (encounter) => {
      await client.request("scene.update", { encounter, tokens: heroesOf(state), near: [3, 5] });
      await fight.ask("key.move", { to: encounter });
      remember("localStorage", `next ${fight.id}`, encounter);
      remember("sessionStorage", `stopgap title ${encounter}`, scene.title);
    });
  };
  const press = () => showing("Setting up the next fight", next);
  return fight.gm && !fight.driven ? button(["Next fight", icon("next")], press, { title: ABOUT }) : null;
}

/** @param {Table} table */
export function nextFightPart(table) {
  const { client, id } = table.fight;
  const encounter = recall("localStorage", `next ${id}`);
  const bringBack = () =>
    showing("Bringing the links back", async () => {
      await client.request("key.move", { encounter, to: id });
      remember("localStorage", `next ${id}`, null);
      toast("The links open this fight again.");
    });
  return section(
    "Next fight",
    note(ABOUT),
    row(nextFightButton(table), encounter && button("Bring the links back", bringBack)),
  );
}
