"""Who qualifies for which rank (R2 to R4)."""

from sidecar.board.creature import Creature
from sidecar.engine.facts import Why, why
from sidecar.engine.fight import Fight

RULE = "ranks"
RANKS = ("front", "back", "air")
OUT_OF_THE_WAY = frozenset({"hiding", "unreachable", "levitating"})
GUARDS_NEEDED = 2


def rank_of(fight: Fight, creature: Creature) -> str:
    return str(fight.get("rank", creature.id, "front"))


def is_hero(fight: Fight, creature: Creature) -> bool:
    return bool(creature.side == fight.rules.setting(RULE, "heroes"))


def is_monster(fight: Fight, creature: Creature) -> bool:
    return creature.side is not None and not is_hero(fight, creature)


def holds_the_line(fight: Fight, creature: Creature) -> bool:
    """Whether it counts in the front rank."""
    conjured_hero = "conjured" in creature.traits and is_hero(fight, creature)
    return creature.can_fight and not conjured_hero and rank_of(fight, creature) == "front"


class Formation:
    """The counts at one moment, taken once so that everyone is judged on the same."""

    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.heroes = self.monsters = self.front_heroes = self.front_monsters = 0
        self.guards: dict[str, int] = {}
        fight.board.effort.spend(len(fight.board.creatures))
        for creature in fight.board.creatures.values():
            if creature.in_play and is_monster(fight, creature):
                self.monsters += 1
                self.front_monsters += holds_the_line(fight, creature)
            elif creature.in_play and is_hero(fight, creature) and "conjured" not in creature.traits:
                self.heroes += 1
                if holds_the_line(fight, creature):
                    self.front_heroes += 1
                    for ward in fight.get("guarding", creature.id, ()):
                        self.guards[ward] = self.guards.get(ward, 0) + 1

    def judge(self, creature: Creature, rank: str) -> tuple[bool, Why]:
        """Whether it qualifies, and on what ground or for want of what."""
        who = creature.id
        if rank == "front":
            return True, why(RULE, "rank.open_to_all")
        if rank == "air":
            return creature.fly > 0, why(RULE, "rank.flies" if creature.fly > 0 else "rank.needs_wings", who=who)
        if conditions := creature.conditions & OUT_OF_THE_WAY:
            return True, why(RULE, "rank.out_of_the_way", who=who, condition=min(conditions))
        if creature.side is None:
            return False, why(RULE, "rank.needs_cover", who=who)
        itself = holds_the_line(self.fight, creature)
        if is_monster(self.fight, creature):
            short = self.front_heroes - (self.front_monsters - itself)
            return short <= 0, why(RULE, "rank.needs_line" if short > 0 else "rank.behind_line", who=who, short=short)
        if self.monsters >= 2 * self.heroes:
            return False, why(RULE, "rank.outnumbered", who=who, monsters=self.monsters, heroes=self.heroes)
        if (guards := self.guards.get(who, 0)) >= GUARDS_NEEDED:
            return True, why(RULE, "rank.guarded", who=who)
        if self.front_heroes - itself >= 3 * self.monsters:
            return True, why(RULE, "rank.three_to_one", who=who)
        return False, why(RULE, "rank.needs_guard" if guards else "rank.needs_guards", who=who)

    def may_take(self, creature: Creature, rank: str) -> tuple[bool, Why]:
        """R5."""
        held = creature.conditions & {"grappled", "restrained"}
        if rank == rank_of(self.fight, creature):
            qualifies, reason = self.judge(creature, rank)
            return True, reason if qualifies else why("gm", "rank.by_gm", who=creature.id, rank=rank)
        if held:
            return False, why(RULE, "rank.held", who=creature.id, condition=min(held))
        return self.judge(creature, rank)
