"""One attack, from its declaration to what follows its result."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any
from zlib import crc32

from sidecar.board.creature import Creature
from sidecar.engine.history.facts import TOLD, Json, RefusalError, Why, why
from sidecar.engine.history.shapes import AttackResult, Declaration
from sidecar.engine.history.standing_overrides import spend_modifiers
from sidecar.engine.play.conditions import expire
from sidecar.engine.play.edge import AMBUSH, shown_attack
from sidecar.engine.play.fight import FightState
from sidecar.engine.play.question import Offer

if TYPE_CHECKING:
    from sidecar.engine.play.play import Run

DOWN = frozenset({"dead", "unconscious"})
CONTESTS = ("shove", "grapple")


@dataclass(slots=True)
class Attack:
    """Public, to read. The fields from `outcome` on are filled in by its result."""

    attacker: Creature
    target: Creature
    kind: str = "melee"
    cause: str = "action"
    weapon_reach: float | None = None
    caster: Creature | None = None
    tags: frozenset[str] = frozenset()
    offer: Offer | None = None
    notes: dict[Any, Any] = field(default_factory=dict)
    """For a pack, under a key of its own, from one moment of this attack to a later one."""
    id: str = ""
    reactions: list[tuple[Creature, str | None]] = field(default_factory=list)
    """Who has spent a reaction on it, and under which rule."""
    lost: bool = False
    outcome: str | None = None
    critical: bool = False
    damage: float | None = None
    damage_follows: bool = False
    downed: bool = False
    shove: str = "push"

    @property
    def reach(self) -> float:
        return self.attacker.reach if self.weapon_reach is None else self.weapon_reach

    @property
    def is_contest(self) -> bool:
        """A shove or a grapple, which has no attack roll."""
        return self.kind in CONTESTS

    @property
    def min_reach(self) -> float:
        # A weapon shorter than the polearm's dead zone is another weapon.
        return self.attacker.min_reach if self.reach >= self.attacker.min_reach else 0

    @property
    def names(self) -> dict[str, Any]:
        """For a reason that has both `{attacker}` and `{target}`."""
        return {"attacker": self.attacker, "target": self.target}

    @property
    def ids(self) -> Json:
        return {"attacker": self.attacker.id, "target": self.target.id}

    @property
    def lapses(self) -> str:
        return "for anyone" if self.cause == "action" else "for its owner"


def declare(play: Run, request: Declaration) -> None:
    attacker, target = play.creature(request["attacker"]), play.creature(request["target"])
    if attacker is target:
        raise RefusalError("invalid", why(None, "refused.own_target"), "/target")
    caster = play.creature(request["caster"]) if "caster" in request else None
    kind, tags = request.get("kind", "melee"), frozenset(request.get("tags", ()))
    make_attack(play, Attack(attacker, target, kind, "action", request.get("reach"), caster, tags))


def make_attack(play: Run, attack: Attack) -> None:
    """Leaves `attack.outcome` None if it is lost or dropped."""
    # The id must survive re-runs and amendments, and tell a player nothing.
    parties = f"{crc32(f'{attack.attacker.id} {attack.target.id} {attack.cause}'.encode()):08x}"
    play.attacks[parties] = play.attacks.get(parties, 0) + 1
    attack.id = f"attack-{play.revision}-{parties}-{play.attacks[parties]}"
    play.depth += 1
    while not _resolve(play, attack):
        pass
    play.depth -= 1
    for creature, rule in attack.reactions if attack.outcome in (None, "cancelled") and not attack.lost else ():
        if spent := play.fight.reactions_spent(creature):
            play.record("spent", creature.id, spent - 1 or None, why(rule, "reaction.refunded", who=creature.id))


def _unruled(fight: FightState, attack: Attack) -> Why | None:
    """Why no house rule acts on it (C2, C9, C11, C14)."""
    if not fight.running:
        return None
    attacker, target = attack.attacker, attack.target
    if too_far := None if attack.kind == "ranged" else fight.rules.arena.out_of_reach(fight, attack):
        return too_far
    if "dead" in attacker.conditions or not (attacker.present and target.in_play):
        return why(None, "attack.no_part")
    if attack.is_contest and target.size_rank - attacker.size_rank >= 2:
        return why(None, "attack.too_big" if attack.kind == "shove" else "attack.too_big_to_hold", **attack.ids)
    return fight.barrier(attacker, target) or (why(None, AMBUSH, attacker=attacker.id) if attacker.hidden else None)


def _resolve(play: Run, attack: Attack) -> bool:
    """False if it must be declared afresh: it was out of reach, and the board was corrected before the roll."""
    fight, attacker, target = play.fight, attack.attacker, attack.target
    unruled = _unruled(fight, attack)
    if unruled and unruled.code not in ("attack.no_part", AMBUSH) and fight.rules.chosen:
        play.warn(attacker, "too_big" if unruled.code.startswith("attack.too_big") else "out_of_reach", unruled)
    ruled, from_hiding = unruled is None, unruled is not None and unruled.code == AMBUSH

    def announce(moment: str) -> None:
        if ruled or from_hiding:
            play.announce(moment, attack, of_the_hidden=from_hiding)

    announce("before_attack")
    if attack.lost or not (attacker.present and target.present):
        return True

    start, conditions = len(play.timeline.facts), target.conditions
    if attacker.is_concealed:
        for player in target.owners:
            play.switch("revealed", attacker.id, player, True)
    announce("declaration")
    declaration = range(start, len(play.timeline.facts))
    announce("before_roll")
    if attack.lost:
        return True

    def stands() -> bool:
        return attacker.present and target.present and (ruled or _unruled(fight, attack) is not None)

    def show() -> Json:
        # With no map, declaring it has changed who is in melee with whom.
        now = unruled or (
            _unruled(fight, attack) if fight.has_map and len(play.timeline.facts) > declaration.stop else None
        )
        return shown_attack(fight, attack, now)

    result: AttackResult | None = play.await_result(attack.id, attacker, attack.lapses, stands, show)
    if result is None:
        if attacker.present and target.present and not stands():
            return False
        play.note(why(None, "attack.dropped", **attack.ids))
        # One that its maker declared was made, though nobody reported how it went.
        expire(play, [attacker] if attack.cause == "action" else [], "it attacks")
        return True
    about = attack.ids | {"kind": attack.kind, "number": len(fight.slots["amendable"])}
    if attack.cause != "action":
        about["cause"] = attack.cause
    play.record("amendable", attack.id, {**about, **result})
    attack.outcome = result["outcome"]
    if attack.outcome == "cancelled":
        _take_back(play, attack, declaration)
        return True
    # Judged against the declaration, since a tabletop may report the condition before the result.
    attack.downed = attack.outcome == "hit" and result["down"] is not None and result["down"] not in conditions
    _land(play, attack, result)
    expire(play, [attacker], "it attacks")
    announce("after_attack")
    return True


def _land(play: Run, attack: Attack, result: AttackResult) -> None:
    attack.damage, attack.shove = result.get("damage"), result.get("shove") or "push"
    attack.critical, attack.damage_follows = "critical" in result, "damage_follows" in result
    if "tags" in result:
        attack.tags = attack.tags.union(result["tags"])
    if "natural" in result:
        dice = {"natural": result["natural"], "total": result.get("total", 0), "against": result.get("against")}
        code = "attack.rolls" if dice["against"] is None else "attack.rolls_against"
        play.note(why(None, code, **attack.ids, **dice, who=attack.target.id))
    if attack.is_contest:
        code = f"attack.{attack.kind}s" if attack.outcome == "hit" else f"attack.{attack.kind}_fails"
        play.note(why(None, code, **attack.ids))
    elif attack.outcome == "miss":
        play.note(why(None, "attack.misses", **attack.ids))
    else:
        code = "attack.hits" if attack.damage is None else "attack.damages"
        play.note(why(None, code, **attack.ids, damage=attack.damage))
        if attack.critical:
            play.note(why(None, "attack.critical", **attack.ids))
    spend_modifiers(play.timeline, attack.attacker, attack.target)
    if down := result.get("down"):
        play.give_condition(attack.target, down, why(None, "attack.downs", who=attack.target.id, condition=down))
    if attack.outcome == "hit" and attack.damage and not attack.is_contest and play.fight.hit_points(attack.target):
        before = attack.target.conditions
        play.announce("damage", attack)
        attack.downed |= not DOWN.isdisjoint(attack.target.conditions - before)


def _take_back(play: Run, attack: Attack, declaration: range) -> None:
    """Puts back what the declaration set, where nothing has changed it since."""
    play.note(why(None, "attack.cancelled", **attack.ids))
    for index in reversed(declaration):
        slot, key, value, _ = play.timeline.facts[index]
        if slot not in TOLD and key in play.board.creatures and play.fight.get(slot, key) == value:
            play.record(slot, key, play.timeline.replaced[index], why(None, "taken_back", who=key))
    play.anything_changed()
