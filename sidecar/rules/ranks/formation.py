"""The pack, and who qualifies for which rank (R1 to R6)."""

from sidecar.pack import DISENGAGE, OPPORTUNITY, Creature, Field, Fight, Pack, Why

pack = Pack(
    "ranks",
    title="Ranks",
    about="Front rank, back rank and free air, with melee groups in place of a map.",
    author="Idiomdrottning",
    unprefixed=True,
)
HEROES = pack.setting("heroes", "The side that the heroes are on", "party")
GUARDS = pack.setting(
    "guards", "Whether a guard has one ward or any number", "exclusive", choices=("exclusive", "shared")
)

CONJURED = pack.feature("conjured", "Conjured", "It cannot guard, and is not counted among the heroes")
pack.asks(OPPORTUNITY)
pack.uses(DISENGAGE, "Leaves without provoking this turn")

RANK = pack.state("rank", str, "every rank", default="front")
RANKED_BY_GM = pack.state("ranked_by_gm", bool, "the GM's ranks")
GROUP = pack.state("group", str, "the melee groups")
WARDS = pack.links("guarding", "the guards")
pack.effect(RANK, "rank")

RANKS = {"front": "the front rank", "back": "the back rank", "air": "the air"}
pack.words(rank=RANKS, here=RANKS, there=RANKS)
OUT_OF_THE_WAY = {"hiding"} | {
    pack.condition(name, name.title(), "It may be in the back rank") for name in ("unreachable", "levitating")
}

OPEN_TO_ALL = pack.reason("rank.open_to_all", "the front rank is open to all")
FLIES = pack.reason("rank.flies", "{who:creature} can fly")
NEEDS_WINGS = pack.reason("rank.needs_wings", "{who:creature} needs a flying speed")
GROUNDED = pack.reason("rank.grounded", "{who:creature} cannot stay up, since {because:reason}")
IS_OUT_OF_THE_WAY = pack.reason("rank.out_of_the_way", "{who:creature} is {condition}")
NEEDS_COVER = pack.reason("rank.needs_cover", "{who:creature} needs to be hiding, unreachable or levitating")
BEHIND_LINE = pack.reason("rank.behind_line", "there is a front-rank monster for each front-rank hero")
# The counts are not for players, since they would give away the invisible.
NEEDS_LINE = pack.reason(
    "rank.needs_line",
    "{who:creature} needs {short} more on its side in the front rank",
    for_players="{who:creature} needs more of its side in the front rank",
)
FEW_ENOUGH = "guarding needs fewer than two monsters for each hero"
TOO_MANY = f"{FEW_ENOUGH}, and it is {{monsters}} to {{heroes}}"
OUTNUMBERED = pack.reason("rank.outnumbered", TOO_MANY, for_players=FEW_ENOUGH)
GUARDED = pack.reason("rank.guarded", "two heroes guard {who:creature}")
THREE_TO_ONE = pack.reason("rank.three_to_one", "there are three front-rank heroes for each monster")
# A player reads the same whether or not it is also outnumbered, since that may be by the invisible.
LACKS = {
    0: "{who:creature} needs two guards, or three front-rank heroes for each monster",
    1: "{who:creature} needs one more guard",
}
TOLD = {guards: f"{lack}; {FEW_ENOUGH}" for guards, lack in LACKS.items()}
NEEDS_GUARDS = {
    0: pack.reason("rank.needs_guards", LACKS[0], for_players=TOLD[0]),
    1: pack.reason("rank.needs_guard", LACKS[1], for_players=TOLD[1]),
}
OUTNUMBERED_TOO = {
    n: pack.reason(f"rank.outnumbered_{n}", f"{LACKS[n]}; {TOO_MANY}", for_players=TOLD[n]) for n in LACKS
}
HELD = pack.reason("rank.held", "{who:creature} is {condition}")
BY_GM = pack.reason("rank.by_gm", "The GM put {who:creature} in {rank}", by_gm=True)


def is_hero(fight: Fight, creature: Creature) -> bool:
    return creature.side == HEROES[fight]


def is_monster(fight: Fight, creature: Creature) -> bool:
    return creature.side is not None and not is_hero(fight, creature)


def holds_the_line(fight: Fight, creature: Creature) -> bool:
    """Whether it counts in the front rank: it is there, able to fight, and no conjured hero."""
    return creature.can_fight and RANK[creature] == "front" and not (creature in CONJURED and is_hero(fight, creature))


class Formation:
    """The counts at one moment, taken once so that everyone is judged on the same."""

    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.heroes = self.monsters = self.front_heroes = self.front_monsters = 0
        self.guards: dict[Creature, int] = {}
        for creature in fight.creatures:
            if creature.in_play and is_monster(fight, creature):
                self.monsters += 1
                self.front_monsters += holds_the_line(fight, creature)
            elif creature.in_play and is_hero(fight, creature) and creature not in CONJURED:
                self.heroes += 1
                if holds_the_line(fight, creature):
                    self.front_heroes += 1
                    for ward in WARDS[creature]:
                        self.guards[ward] = self.guards.get(ward, 0) + 1

    def judge(self, who: Creature, rank: str) -> tuple[bool, Why]:
        """Whether it qualifies, and on what ground or for want of what."""
        if rank == "front":
            return True, OPEN_TO_ALL()
        # R4: the air takes a flying speed, and nothing to bring it down.
        if rank == "air" and who.fly > 0 and (because := self.fight.downfall(who)):
            return False, GROUNDED(who=who, because=because)
        if rank == "air":
            return (True, FLIES(who=who)) if who.fly > 0 else (False, NEEDS_WINGS(who=who))
        # R2: anyone hiding, unreachable or levitating may be in the back rank.
        if conditions := who.conditions & OUT_OF_THE_WAY:
            return True, IS_OUT_OF_THE_WAY(who=who, condition=min(conditions))
        if who.side is None:
            return False, NEEDS_COVER(who=who)
        # R2: so may a monster whose side has as many in front as the heroes do.
        itself = holds_the_line(self.fight, who)
        if is_monster(self.fight, who):
            short = self.front_heroes - (self.front_monsters - itself)
            return (False, NEEDS_LINE(who=who, short=short)) if short > 0 else (True, BEHIND_LINE())
        # R3: a hero is guarded by two guards, or by three heroes to each monster; never at two monsters to each hero.
        guards = self.guards.get(who, 0)
        if self.monsters >= 2 * self.heroes:
            counts = {"monsters": self.monsters, "heroes": self.heroes}
            return False, OUTNUMBERED_TOO[guards](who=who, **counts) if guards < 2 else OUTNUMBERED(**counts)
        if guards >= 2:
            return True, GUARDED(who=who)
        if self.front_heroes - itself >= 3 * self.monsters:
            return True, THREE_TO_ONE()
        return False, NEEDS_GUARDS[guards](who=who)

    def may_take(self, who: Creature, rank: str) -> tuple[bool, Why]:
        """R5: anyone who qualifies and is not grappled or restrained may change rank."""
        if rank == RANK[who]:
            qualifies, reason = self.judge(who, rank)
            return True, reason if qualifies else BY_GM(who=who, rank=rank)
        if held := who.conditions & {"grappled", "restrained"}:
            return False, HELD(who=who, condition=min(held))
        return self.judge(who, rank)


@pack.shows("rank", "token", Field("Its rank", list(RANKS)), blank="front")
def show_ranks(fight: Fight) -> dict[Creature, str]:
    return {creature: RANK[creature] for creature in RANK.holders(fight)}


@pack.shows("guarding", "token", Field("Its wards", Creature, many=True), blank=[])
def show_wards(fight: Fight) -> dict[Creature, list[Creature]]:
    return {guard: WARDS[guard] for guard in WARDS.holders(fight) if guard.can_fight}


VERDICT = {
    "type": "object",
    "properties": {
        "allowed": {"type": "boolean"},
        "reason": {"description": "On what ground, or for want of what.", "type": "string"},
    },
    "required": ["allowed", "reason"],
}
VERDICTS = {"type": "object", "properties": dict.fromkeys(RANKS, VERDICT), "required": list(RANKS)}


@pack.shows("ranks", "token", Field("With ranks, whether it could take each now", VERDICTS), private=True)
def show_verdicts(fight: Fight) -> dict[Creature, dict[str, dict[str, bool | Why]]]:
    formation = Formation(fight)
    return {
        one: {rank: dict(zip(("allowed", "reason"), formation.may_take(one, rank), strict=True)) for rank in RANKS}
        for one in fight.creatures
    }
