/**
 * The card beside a creature: on hover, the bonus against it and why; after a click, the ways to attack it too.
 * @import { TokenState } from "../../client/protocol.js"
 * @import { Weapon } from "../../client/dice.js"
 * @import { Choices } from "../../client/views/controls.js"
 * @import { Table } from "./table.js"
 */

import { joinButton } from "../../client/ranks/controls.js";
import { hasRanks } from "../../client/ranks/ranks.js";
import { hasFamiliars } from "../../client/rules.js";
import { numberOr } from "../../client/tools.js";
import { afterDraw, html } from "../../client/view.js";
import { actionsOn, specialAttack } from "../../client/views/actions.js";
import { criticalNote } from "../../client/views/attack.js";
import { bound, button, byName, caution, iconButton, note, row, select } from "../../client/views/controls.js";
import { icon } from "../../client/views/icons.js";
import { reasons } from "../../client/views/reasons.js";
import { attackKinds, dotted, edgeOf, spoken, tagsOf } from "../../client/words.js";
import { tokenElement } from "./elements.js";
import { healthOf } from "./health.js";
import { unsettled } from "./now.js";
import { revealButton } from "./reveal.js";

const GAP = 10;

/** @param {Table} table */
export function targetCard(table) {
  const { fight, actor } = table;
  const target = fight.token(table.pinned ?? table.hovered);
  if (!target || table.settingUp || table.plan || target === actor) return null;
  const pinned = table.pinned !== null;
  // A passing pointer must not cover the squares of an open question.
  if (!pinned && fight.asked) return null;
  afterDraw(() => place(target.id, actor?.id));
  const foe = actor && (actor.side === null || actor.side !== target.side);
  const selecting =
    fight.controls(target.id) && button(`Select ${target.name}`, () => table.select(target), { class: "quiet" });
  const facts = [spoken(target.size), healthOf(target), ...tagsOf(target), !target.reaction && "Reaction spent"];
  return html`<div
    class="target-card"
    key="${pinned} ${target.id}"
    role=${pinned ? "dialog" : "tooltip"}
    aria-label=${target.name}
  >
    <div class="heading">
      <div><strong>${target.name}</strong>${note(dotted(facts))}</div>
      ${pinned && iconButton("close", "Close", () => table.putDown())}
    </div>
    ${foe && odds(table, actor, target, pinned)}
    ${pinned && row(foe && actionsOn(fight, actor, target), selecting, revealButton(fight, target))}
  </div>`;
}

/**
 * @param {Table} table
 * @param {TokenState} actor
 * @param {TokenState} target
 * @param {boolean} pinned
 */
function odds(table, actor, target, pinned) {
  const { fight } = table;
  const pair = { attacker: actor.id, target: target.id };
  const { reach, caster, tags } = pinned ? table.weapon : {};
  const weapon = { reach: numberOr(reach, undefined), caster: caster || undefined, tags };
  const melee = fight.preview("attack.preview", { ...pair, ...weapon });
  const far = melee?.warnings.some(({ code }) => code === "out_of_reach");
  const shot = far ? fight.preview("attack.preview", { ...pair, kind: "ranged" }) : null;
  const attack = (far ? shot : melee)?.attack;
  /** @type {(kind: string, using?: Weapon) => () => void} */
  const declare = (kind, using) => () => {
    const arms = kind === "ranged" ? {} : { ...weapon, reach: using?.reach ?? weapon.reach };
    const all = [...new Set([...(tags ?? []), ...(using?.tags ?? [])])];
    table.declare({ ...pair, kind, ...arms, tags: all.length ? all : undefined }, using?.name);
  };
  const kinds = Object.entries(attackKinds()).map(([kind, label]) =>
    button([kind === "melee" && icon("swords"), label], declare(kind), {
      class: kind === (far ? "ranged" : "melee") ? "primary" : "",
    }),
  );
  const named = actor.sheet?.attacks?.map((one) => button(one.name, declare(one.ranged ? "ranged" : "melee", one)));
  return [
    [...new Set([melee, shot].flatMap((one) => one?.warnings.map(({ message }) => message) ?? []))].map((text) =>
      caution(text),
    ),
    attack && [
      html`<p class="edge-line"><span class="edge">${edgeOf(attack)}</span>for ${actor.name}${far && "'s shot"}</p>`,
      reasons(fight, attack.modifiers, { open: !pinned }),
      criticalNote(attack),
    ],
    pinned &&
      !fight.driven && [
        unsettled(fight),
        weaponChoices(table, actor),
        html`<div class="fields pairs">${kinds}</div>`,
        named && row(named),
        hasRanks(fight.state.rules) && joinButton(fight, actor, target),
      ],
  ];
}

/**
 * @param {Table} table
 * @param {TokenState} actor
 */
function weaponChoices({ fight, weapon }, actor) {
  const longest = actor.reach ?? 5;
  const shorter = Array.from({ length: Math.max(Math.ceil(longest / 5) - 1, 0) }, (_, index) => 5 * (index + 1));
  /** @type {Choices} */
  const reaches = shorter.reverse().map((feet) => [`${feet}`, `${feet} ft`]);
  const casters = byName(fight.others(actor).filter(({ side }) => side === actor.side));
  return [
    reaches.length > 0 && select("Weapon's reach", reaches, { none: `${longest} ft`, ...bound(weapon, "reach") }),
    specialAttack(fight, weapon),
    hasFamiliars(fight.state.rules) &&
      select("Delivers a spell for", casters, { none: "Nobody", ...bound(weapon, "caster") }),
  ];
}

/**
 * Puts the card beside its creature where there is room, else below or above it, and never over the attacker.
 * @param {string} id
 * @param {string | undefined} attacker
 */
function place(id, attacker) {
  const card = /** @type {HTMLElement | null} */ (document.querySelector(".target-card"));
  const stage = card?.parentElement?.getBoundingClientRect();
  if (!card || !stage) return;
  const piece = tokenElement(id)?.getBoundingClientRect() ?? new DOMRect(stage.x, stage.y);
  const spared = (attacker && tokenElement(attacker)?.getBoundingClientRect()) || new DOMRect();
  const { offsetWidth: width, offsetHeight: height } = card;
  const level = Math.max(stage.top + GAP, Math.min(piece.top, stage.bottom - height - GAP));
  const flush = Math.max(stage.left + GAP, Math.min(piece.left, stage.right - width - GAP));
  const places = [
    [piece.right + GAP, level],
    [piece.left - GAP - width, level],
    [flush, piece.bottom + GAP],
    [flush, piece.top - GAP - height],
  ].filter(([x, y]) => x >= stage.left && x + width <= stage.right && y >= 0 && y + height <= innerHeight);
  const clear = places.find(
    ([x, y]) => x > spared.right || x + width < spared.left || y > spared.bottom || y + height < spared.top,
  );
  const [left, top] = clear ?? places[0] ?? [flush, level];
  // A phone's style sheet has a better place for it.
  card.style.setProperty("--left", `${left - stage.left}px`);
  card.style.setProperty("--top", `${top - stage.top}px`);
}
