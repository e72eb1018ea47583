"""Melee Engagement: a bonus for splitting a foe's attention."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import ClassVar

from sidecar.board.creature import HELPLESS, Creature
from sidecar.board.reach import NEXT_TO, footing, opposite
from sidecar.board.space import Position, height_gap
from sidecar.engine.attack import Attack, Modifier
from sidecar.engine.facts import Json, Why, not_allowed, why
from sidecar.engine.fight import Fight
from sidecar.engine.pack import Command, Pack, Setting
from sidecar.engine.play import Play

RULE = "engagement"
DISTRACTING = HELPLESS | {"blinded", "frightened", "grappled", "incapacitated", "prone", "restrained"}
WEIGHTS = {"tiny": 0.5, "small": 1, "medium": 1, "large": 2, "huge": 3, "gargantuan": 4}
BEST_BONUS = 3


def broken(fight: Fight, creature: Creature, target: Creature | None) -> Why | None:
    """E2: why the link would not hold."""
    if target is None or creature.hidden or target.hidden:
        return why(RULE, "link.no_part", who=creature.id)
    if not (creature.in_play and target.in_play):
        return why(RULE, "link.condition", who=target.id if creature.in_play else creature.id, condition="dead")
    if not creature.is_enemy_of(target):
        return why(RULE, "link.no_enemy", who=creature.id, target=target.id)
    if not creature.conditions.isdisjoint(DISTRACTING):
        return why(RULE, "link.condition", who=creature.id, condition=min(creature.conditions & DISTRACTING))
    if not fight.rules.arena.reaches(fight, creature, target):
        return why(RULE, "link.out_of_reach", who=creature.id, target=target.id)
    return None


def _link(play: Play, creature: Creature, target: Creature | None, rule: str, code: str) -> None:
    if target is None:
        play.set("focus", creature.id, None, why(rule, "link.cleared", who=creature.id))
    elif reason := broken(play.fight, creature, target):
        raise not_allowed(why(RULE, "refused.link", because=list(reason)))
    else:
        play.set("focus", creature.id, target.id, why(rule, code, who=creature.id, target=target.id))


def _pick(play: Play, request: Json) -> None:
    """E7."""
    creature, target = play.creature(request["token"]), play.creature(request["target"])
    if not play.fight.has_turn(creature):
        raise not_allowed(why(RULE, "refused.not_its_turn", who=creature.id))
    _link(play, creature, target, RULE, "link.picked")


def _override(play: Play, request: Json) -> None:
    target = None if request["target"] is None else play.creature(request["target"])
    _link(play, play.creature(request["token"]), target, "gm", "link.set")


class Engagement(Pack):
    name = RULE
    title = "Melee Engagement"
    about = "Up to +3 when several allies engage one foe and two of them stand opposite."
    author = "ViolTheBard"
    settings: ClassVar[Mapping[str, Setting]] = {
        "opposite": Setting("Which cells count for standing opposite", ("reach", "adjacent", "off"))
    }
    slots = ("focus",)
    acts: ClassVar[Mapping[str, Command]] = {"focus": Command(_pick)}
    overrides: ClassVar[Mapping[str, Command]] = {"focus": Command(_override)}
    explains_melee = True

    def conflict(self, other: Pack) -> str | None:
        return "conflict.engagement" if other.name == "flanking" else None

    def attack_declared(self, play: Play, attack: Attack) -> None:
        """E3."""
        if attack.kind == "ranged":
            return
        fight, attacker, target = play.fight, attack.attacker, attack.target
        if fight.get("focus", attacker.id) != target.id and not broken(fight, attacker, target):
            play.set("focus", attacker.id, target.id, why(RULE, "link.attacks", who=attacker.id, target=target.id))
        if fight.get("focus", target.id) is None and not broken(fight, target, attacker):
            play.set("focus", target.id, attacker.id, why(RULE, "link.turns", who=target.id, target=attacker.id))

    def board_changed(self, play: Play, ids: Sequence[str] | None) -> None:
        """E4."""
        fight, creatures = play.fight, play.board.creatures
        if not (links := fight.slots["focus"]):
            return
        touched = set(links) if ids is None else links.keys() & ids
        for id in ids or ():
            touched |= fight.pointers("focus", id)
        for id in sorted(touched):
            if reason := broken(fight, creatures[id], creatures.get(links[id])):
                play.set("focus", id, None, why(RULE, "link.ends", who=id, because=list(reason)))

    def modifiers(self, fight: Fight, attack: Attack) -> Iterator[Modifier]:
        if attack.kind == "melee":
            yield _bonus(fight, attack)


def _bonus(fight: Fight, attack: Attack) -> Modifier:
    """E5 and E6."""
    attacker, target = attack.attacker, attack.target
    if fight.get("focus", attacker.id) != target.id:
        cause = broken(fight, attacker, target) or why(RULE, "link.none", **attack.names)
        return Modifier(why(RULE, "no_bonus", because=list(cause)))
    engaged = [creature for creature in fight.pointing("focus", target.id) if creature.side == attacker.side]
    if len(engaged) < 2:
        return Modifier(why(RULE, "engagement.alone", **attack.names))
    if reason := _not_opposite(fight, engaged, target):
        return Modifier(reason)
    counts = [[creature.id, WEIGHTS[creature.size]] for creature in engaged]
    needed = math.ceil(WEIGHTS[target.size])
    bonus = math.floor(sum(WEIGHTS[creature.size] for creature in engaged)) - needed
    if bonus <= 0:
        return Modifier(why(RULE, "engagement.too_few", counts=counts, size=target.size, needed=needed + 1))
    code = "engagement.capped" if bonus > BEST_BONUS else "engagement.bonus"
    bonus = min(bonus, BEST_BONUS)
    return Modifier(why(RULE, code, bonus=bonus, counts=counts, size=target.size), bonus)


def _not_opposite(fight: Fight, engaged: list[Creature], target: Creature) -> Why | None:
    board, setting = fight.board, fight.rules.setting(RULE, "opposite")

    def any_two(cells: list[list[Position]]) -> bool:
        return any(opposite(board, these, those, target) for these, those in combinations(cells, 2))

    if setting == "off":
        return None
    if any_two([footing(board, one, target, one.reach if setting == "reach" else NEXT_TO) for one in engaged]):
        return None
    # It can look opposite on the map and not be, and then the players need to be told why.
    aloft = next((one for one in engaged if height_gap(one.space, target.space)), None)
    if (aloft or setting == "adjacent") and any_two([one.space.cells for one in engaged]):
        if aloft:
            return why(RULE, "engagement.not_level", who=aloft.id, target=target.id)
        return why(RULE, "engagement.not_beside")
    return why(RULE, "engagement.not_opposite")
