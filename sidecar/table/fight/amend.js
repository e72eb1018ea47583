/**
 * Results that can still be changed: a Shield spell, a reroll, damage known late.
 * @import { Amendable } from "../../client/protocol.js"
 * @import { Table } from "./table.js"
 */
import { html } from "../../client/view.js";
import { checkbox, fields, form, numberInput, row, select, submit } from "../../client/views/controls.js";
import { attackTitle, FATES } from "./attack-card.js";

/** @param {Table} table */
export function amendments(table) {
  const { fight } = table;
  return fight.state.amendable
    .filter(({ attacker, target }) => fight.controls(attacker) || fight.controls(target))
    .filter(({ outcome }) => outcome !== "cancelled")
    .map((attack) => amendment(table, attack));
}

/**
 * @param {Table} table
 * @param {Amendable} attack
 */
function amendment(table, attack) {
  const shoving = attack.kind === "shove";
  const amend = (/** @type {Record<string, string>} */ { outcome, damage, down, shove, critical }) => {
    const harm = shoving
      ? { shove }
      : { damage: damage ? Number(damage) : null, down: down || null, critical: !!critical };
    table.fight.rolled = null;
    table.fight.send("attack.result", { attack: attack.id, outcome, keep: true, ...(outcome === "hit" && harm) });
  };
  const result = [attack.outcome, attack.damage !== null && `${attack.damage} damage`, attack.down, attack.shove];
  return html`<details class="amend" key=${JSON.stringify(attack)}>
    <summary>
      <span>${attackTitle(table, attack)}: ${result.filter(Boolean).join(", ")}</span>
      <strong>Amend</strong>
    </summary>
    ${form(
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
      !shoving && checkbox("It was a critical hit", { name: "critical", checked: Boolean(attack.critical) }),
      row(
        submit(attack.outcome === "hit" ? "Change the hit" : "Make it a hit", { name: "outcome", value: "hit" }),
        attack.outcome === "hit" && submit("Make it a miss", { name: "outcome", value: "miss" }),
      ),
    )}
  </details>`;
}
