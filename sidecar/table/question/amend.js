/**
 * Results that can still be changed: a Shield spell, a reroll, damage known late.
 * @import { Amendable } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 */
import { fields, form, numberInput, row, select, submit } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { attackTitle, FATES } from "./attack-card.js";

/** @param {Table} table */
export function amendments(table) {
  const { fight } = table;
  return fight.state.amendable
    .filter(({ attacker, target }) => fight.controls(fight.token(attacker)) || fight.controls(fight.token(target)))
    .filter(({ outcome }) => outcome !== "cancelled")
    .map((attack) => amendment(table, attack));
}

/**
 * @param {Table} table
 * @param {Amendable} attack
 */
function amendment(table, attack) {
  const shoving = attack.kind === "shove";
  const amend = (/** @type {Record<string, string>} */ { outcome, damage, down, shove }) => {
    const harm = shoving ? { shove } : { damage: damage ? Number(damage) : undefined, down: down || undefined };
    table.rolled = null;
    table.fight.send("attack.result", { attack: attack.id, outcome, ...(outcome === "hit" && harm) });
  };
  const result = [attack.outcome, attack.damage !== null && `${attack.damage} damage`, attack.down, attack.shove];
  return h(
    "details.amend",
    { key: JSON.stringify(attack) },
    h(
      "summary",
      null,
      h("span", null, `${attackTitle(table, attack)}: ${result.filter(Boolean).join(", ")}`),
      h("strong", null, "Amend"),
    ),
    form(
      { class: "stack" },
      amend,
      shoving
        ? select(
            "The shove",
            [
              ["push", "Pushes"],
              ["prone", "Knocks prone"],
            ],
            { name: "shove", value: attack.shove ?? "push" },
          )
        : fields(
            numberInput("Damage dealt", { name: "damage", min: 0, value: attack.damage ?? "" }),
            select("It was left", FATES, { name: "down", value: attack.down ?? "" }),
          ),
      row(
        submit(attack.outcome === "hit" ? "Change the hit" : "Make it a hit", { name: "outcome", value: "hit" }),
        attack.outcome === "hit" && submit("Make it a miss", { name: "outcome", value: "miss" }),
      ),
    ),
  );
}
