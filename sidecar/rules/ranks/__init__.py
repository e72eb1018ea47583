"""Ranks, from Introducing Late Night Fighting: a fight with no map."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from sidecar.board.creature import Creature
from sidecar.engine.attack import Attack, Modifier
from sidecar.engine.facts import Json, why
from sidecar.engine.fight import Fight
from sidecar.engine.pack import Pack, Setting
from sidecar.engine.play import Play
from sidecar.rules.ranks.acts import ACTS, OVERRIDES, close_in, put_in_rank
from sidecar.rules.ranks.formation import RANKS, RULE, Formation, is_monster, rank_of
from sidecar.rules.ranks.groups import Groups, break_away, dissolve, group_of, is_reach_attack, together


def _is_melee_action(attack: Attack) -> bool:
    return attack.kind != "ranged" and attack.cause == "action"


class Ranks(Pack):
    name = RULE
    title = "Ranks"
    about = "Front rank, back rank and free air, with melee groups in place of a map."
    author = "Idiomdrottning"
    settings: ClassVar[Mapping[str, Setting]] = {
        "heroes": Setting("The side that the heroes are on", ("party",)),
        "guards": Setting("Whether a guard has one ward or any number", ("exclusive", "shared")),
    }
    slots = ("rank", "ranked_by_gm", "group", "guarding", "watching", "regrouped")
    acts = ACTS
    overrides = OVERRIDES
    arena = Groups()

    def conflict(self, other: Pack) -> str | None:
        return None if other.name == "opportunity" else "conflict.ranks"

    def turn_started(self, play: Play, creatures: Sequence[Creature]) -> None:
        play.clear("regrouped")
        for creature in creatures:
            play.set("watching", creature.id, None)

    def board_changed(self, play: Play, ids: Sequence[str] | None) -> None:
        fight = play.fight
        shared = fight.rules.setting(RULE, "guards") == "shared"
        for id, wards in sorted(fight.slots["guarding"].items()):
            wards = [ward for ward in wards if ward in play.board.creatures]
            play.set("guarding", id, (wards if shared else wards[-1:]) or None)
        while fight.slots["rank"] and _drop_the_unqualified(play):
            pass
        dissolve(play)

    def before_attack(self, play: Play, attack: Attack) -> None:
        """R11: attacking into another group is leaving one's own."""
        fight, attacker, target = play.fight, attack.attacker, attack.target
        closes = (
            _is_melee_action(attack) and not is_reach_attack(fight, attack) and not together(fight, attacker, target)
        )
        if closes and not break_away(play, attacker, target):
            attack.lost = True
            play.notice(why(RULE, "attack.lost", **attack.names))

    def attack_declared(self, play: Play, attack: Attack) -> None:
        fight, attacker = play.fight, attack.attacker
        if attack.kind == "ranged":
            if (
                rank_of(fight, attacker) == "front"
                and is_monster(fight, attacker)
                and "no_melee" not in attacker.traits
            ):
                play.warn(attacker, "must_melee", why(RULE, "ranks.must_melee", who=attacker.id))
        elif _is_melee_action(attack) and is_reach_attack(fight, attack):
            play.set("watching", attacker.id, attack.target.id, why(RULE, "ranks.reach_attack", **attack.names))
        elif _is_melee_action(attack):
            close_in(play, attacker, attack.target)

    def modifiers(self, fight: Fight, attack: Attack) -> Iterator[Modifier]:
        """R7."""
        if attack.kind == "ranged" and rank_of(fight, attack.attacker) == "front":
            yield Modifier(why(RULE, "ranks.front_shot", who=attack.attacker.id), roll="disadvantage")

    def protectors(self, fight: Fight, attack: Attack) -> list[Creature]:
        """R15."""
        return [
            ally
            for ally in group_of(fight, attack.target)
            if ally.is_ally_of(attack.target) and rank_of(fight, ally) == "front" and fight.can_react(ally)
        ]

    def describe(self, fight: Fight) -> dict[str, Json]:
        formation = Formation(fight)
        return {
            id: {"ranks": {rank: _verdict(formation, creature, rank) for rank in RANKS}}
            for id, creature in fight.board.creatures.items()
        }


def _verdict(formation: Formation, creature: Creature, rank: str) -> Json:
    allowed, reason = formation.may_take(creature, rank)
    return {"allowed": allowed, "reason": reason}


def _drop_the_unqualified(play: Play) -> bool:
    """R6, one round of it."""
    fight, formation, dropped = play.fight, Formation(play.fight), []
    for id, rank in sorted(fight.slots["rank"].items()):
        creature = play.board.creatures[id]
        qualifies, reason = formation.judge(creature, rank)
        if not (qualifies or fight.get("ranked_by_gm", id) or fight.exempt(creature, RULE)):
            dropped.append((creature, reason))
    for creature, reason in dropped:
        put_in_rank(play, creature, "front", why(RULE, "rank.lost", who=creature.id, because=list(reason)))
    return bool(dropped)
