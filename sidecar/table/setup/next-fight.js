/**
 * Carries the party, the rules and everyone's links over to a new fight.
 * @import { Table } from "../fight/table.js"
 */

import { remember } from "../../client/memory.js";
import { button, note, row, section } from "../../client/views/controls.js";
import { icon } from "../../client/views/icons.js";
import { toast } from "../kit/toasts.js";
import { begin } from "../start/opening.js";
import { linksAt, moveLinks } from "../start/successions.js";
import { showing } from "../start/transfer.js";
import { blankGrid } from "./grids.js";
import { heroesOf } from "./roster.js";

const ABOUT = "A new, empty map with the party, their orders and these rules. Players' and the display's links follow.";
const NOBODY = "Nobody came along: no creature had a player, and no side could be taken for the party.";

/** @param {Table} table */
export function nextFightButton({ fight }) {
  const next = async () => {
    const { client, state } = fight;
    const { title, rules, side_orders, by_sides, grid } = state;
    const name = (title || "Fight").replace(/ \d+$/, "");
    const number = Number(title?.slice(name.length) || 1) + 1;
    const scene = { title: `${name.slice(0, 190)} ${number}`, rules, side_orders, by_sides, grid: blankGrid(grid) };
    await begin(client, scene, async (encounter) => {
      const tokens = heroesOf(state);
      await client.request("scene.update", { encounter, tokens, near: [3, 5] });
      await moveLinks(client, fight.id, encounter);
      if (!tokens.length) addEventListener("hashchange", () => toast(NOBODY, "warning"), { once: true });
      remember("sessionStorage", `stopgap title ${encounter}`, scene.title);
    });
  };
  const press = () => showing("Setting up the next fight", next);
  return fight.gm && !fight.driven ? button(["Next fight", icon("next")], press, { title: ABOUT }) : null;
}

/** @param {Table} table */
export function nextFightPart(table) {
  const { client, id } = table.fight;
  const encounter = linksAt(id);
  const bringBack = () =>
    showing("Bringing the links back", async () => {
      const moved = await moveLinks(client, id, id);
      toast(moved ? "The links open this fight again." : "There were no links to bring back.");
    });
  return section(
    "Next fight",
    note(ABOUT),
    row(nextFightButton(table), encounter && button("Bring the links back", bringBack)),
  );
}
