"""Melee Engagement: a bonus for splitting a foe's attention."""

import math
from collections.abc import Sequence
from itertools import combinations

from sidecar.pack import HELPLESS, Attack, Creature, Edge, Field, Fight, Pack, Play, Position, Reason, Refusal, Why

pack = Pack(
    "engagement",
    title="Melee Engagement",
    about="Up to +3 when several allies engage one foe and two of them stand opposite.",
    author="ViolTheBard",
    needs_map=True,
    explains_melee=True,
    for_flanking=lambda fight: needs_opposite(fight),
    unprefixed=True,
)
pack.replaces(
    "flanking", pack.reason("conflict.engagement", "Engagement replaces flanking, so the two cannot be on together")
)
OPPOSITE = pack.setting(
    "opposite", "Which cells count for standing opposite", "reach", choices=("reach", "adjacent", "off")
)
CAP = pack.setting("cap", "The highest bonus", 3, least=0, most=20)

FOCUS = pack.link("focus", "who is engaged with whom")
pack.effect(FOCUS, "target")

DISTRACTING = HELPLESS | {"blinded", "frightened", "grappled", "incapacitated", "prone", "restrained"}
WEIGHTS = {"tiny": 0.5, "small": 1, "medium": 1, "large": 2, "huge": 3, "gargantuan": 4}
pack.words(size={size: size.title() for size in WEIGHTS})


# Who is engaged with whom

NO_PART = pack.reason("link.no_part", "the other is out of the fight{who:unsaid}")
NO_ENEMY = pack.reason("link.no_enemy", "{target:creature} is not an enemy of {who:creature}")
HAS_CONDITION = pack.reason("link.condition", "{who:creature} is {condition}")
OUT_OF_REACH = pack.reason("link.out_of_reach", "{target:creature} is out of {who:creature}'s reach")
ENGAGES = pack.reason("link.attacks", "{who:creature} engages {target:creature}")
TURNS = pack.reason("link.turns", "{who:creature} turns to face {target:creature}")
ENDS = pack.reason("link.ends", "{who:creature} is no longer engaged: {because:reason}")
PICKS = pack.reason("link.picked", "{who:creature} picks {target:creature} as its focus")
GM_SETS = pack.reason("link.set", "The GM engages {who:creature} with {target:creature}", by_gm=True)
GM_CLEARS = pack.reason("link.cleared", "The GM ends {who:creature}'s engagement", by_gm=True)
WOULD_NOT_HOLD = pack.reason("refused.link", "That engagement would not hold: {because:reason}")
NOT_ITS_TURN = pack.reason("refused.not_its_turn", "{who:creature} may pick its focus only on its own turn")


def broken(fight: Fight, creature: Creature, target: Creature | None) -> Why | None:
    """E2: a link needs an enemy within the creature's own reach, and the creature free of distracting conditions."""
    if target is None or creature.hidden or target.hidden:
        return NO_PART(who=creature)
    if not (creature.in_play and target.in_play):
        return HAS_CONDITION(who=target if creature.in_play else creature, condition="dead")
    if not creature.is_enemy_of(target):
        return NO_ENEMY(who=creature, target=target)
    if not creature.conditions.isdisjoint(DISTRACTING):
        return HAS_CONDITION(who=creature, condition=min(creature.conditions & DISTRACTING))
    if not fight.reaches(creature, target):
        return fight.barrier(creature, target) or OUT_OF_REACH(who=creature, target=target)
    return None


@pack.on_declaration
def engage(play: Play, attack: Attack) -> None:
    """E3: a melee attack or shove makes its target the attacker's focus. A target that had none takes the attacker."""
    fight, attacker, target = play.fight, attack.attacker, attack.target
    if attack.kind == "ranged":
        return
    if FOCUS[attacker] is not target and not broken(fight, attacker, target):
        play.set(FOCUS, attacker, target, ENGAGES(who=attacker, target=target))
    if target not in FOCUS and not broken(fight, target, attacker):
        play.set(FOCUS, target, attacker, TURNS(who=target, target=attacker))


@pack.on_board_change
def end_links(play: Play, changed: Sequence[Creature] | None) -> None:
    """E4: whenever the board changes, the links that no longer hold end."""
    for creature in FOCUS.holders(play.fight) if changed is None else FOCUS.touching(changed):
        if because := broken(play.fight, creature, FOCUS[creature]):
            play.set(FOCUS, creature, None, ENDS(who=creature, because=because))


@pack.act(
    "focus",
    "Focus",
    "Picks the enemy that it is engaged with",
    fields={"target": Field("The enemy", Creature, label="Enemy")},
    when=Fight.has_turn,
)
def pick(play: Play, me: Creature, target: Creature) -> None:
    """E7: during its turn a creature may choose any focus that E2 allows."""
    if not play.fight.has_turn(me):
        raise Refusal(NOT_ITS_TURN(who=me))
    link(play, me, target, PICKS)


@pack.override(
    "focus",
    "Set its focus",
    "Sets or ends a link",
    fields={
        "token": Field("The token's id", Creature),
        "target": Field("The enemy, or null for none", Creature, label="Enemy", null=True),
    },
)
def set_focus(play: Play, token: Creature, target: Creature | None) -> None:
    if target is None:
        play.set(FOCUS, token, None, GM_CLEARS(who=token))
    else:
        link(play, token, target, GM_SETS)


def link(play: Play, creature: Creature, target: Creature, reason: Reason) -> None:
    if because := broken(play.fight, creature, target):
        raise Refusal(WOULD_NOT_HOLD(because=because))
    play.set(FOCUS, creature, target, reason(who=creature, target=target))


@pack.shows("focus", "token", Field("The enemy that it is engaged with", Creature, null=True), blank=None)
def foci(fight: Fight) -> dict[Creature, Creature | None]:
    return {creature: FOCUS[creature] for creature in FOCUS.holders(fight)}


# The bonus

BONUS = pack.reason("engagement.bonus", "{bonus:signed}: {counts:counts} against a {size} target")
CAPPED = pack.reason("engagement.capped", "{bonus:signed} (the maximum): {counts:counts} against a {size} target")
TOO_FEW = pack.reason("engagement.too_few", "no bonus: {counts:counts}, and a {size} target takes {needed}")
NOT_ENGAGED = pack.reason("link.none", "{attacker:creature} is not engaged with {target:creature}")
ALONE = pack.reason("engagement.alone", "no bonus: no ally of {attacker:creature} is engaged with {target:creature}")
NOT_OPPOSITE = pack.reason("engagement.not_opposite", "no bonus: nobody stands opposite")
NOT_LEVEL = pack.reason(
    "engagement.not_level", "no bonus: nobody stands opposite, since {who:creature} is not level with {target:creature}"
)
NOT_BESIDE = pack.reason("engagement.not_beside", "no bonus: nobody stands opposite and next to the target")


@pack.on_modifiers
def bonus(fight: Fight, attack: Attack, edge: Edge) -> None:
    """E5: an attacker gets the bonus against its focus when an ally has the same focus, and two stand opposite."""
    attacker, target = attack.attacker, attack.target
    if attack.kind != "melee":
        return
    if FOCUS[attacker] is not target:
        edge.nothing(broken(fight, attacker, target) or NOT_ENGAGED(**attack.names))
        return
    engaged = [creature for creature in FOCUS.to(target) if creature.side == attacker.side and creature.in_play]
    if len(engaged) < 2:
        edge.add(ALONE(**attack.names))
    elif why_not := not_opposite(fight, engaged, target):
        edge.add(why_not)
    else:
        count(fight, engaged, target, edge)


def count(fight: Fight, engaged: list[Creature], target: Creature, edge: Edge) -> None:
    """E6: those engaged, counted by size and rounded down, less the target's own count, and at most the cap."""
    counts = [(creature, WEIGHTS[creature.size]) for creature in engaged]
    own = math.ceil(WEIGHTS[target.size])
    lead = math.floor(sum(weight for _, weight in counts)) - own
    if lead <= 0:
        edge.add(TOO_FEW(counts=counts, size=target.size, needed=own + 1))
    else:
        bonus = min(lead, CAP[fight])
        edge.add((CAPPED if bonus < lead else BONUS)(bonus=bonus, counts=counts, size=target.size), bonus)


def needs_opposite(fight: Fight) -> bool:
    return OPPOSITE[fight] != "off"


def not_opposite(fight: Fight, engaged: list[Creature], target: Creature) -> Why | None:
    """E5, as the setting `opposite` has it."""
    setting = OPPOSITE[fight]
    footings = (fight.map.footing(one, target, one.reach if setting == "reach" else 5) for one in engaged)
    if setting == "off" or any_two_opposite(fight, list(footings), target):
        return None
    # It can look opposite on the map and not be, and then the players need to be told why.
    aloft = next((one for one in engaged if not fight.map.level(one, target)), None)
    if (aloft or setting == "adjacent") and any_two_opposite(fight, [one.space.cells for one in engaged], target):
        return NOT_LEVEL(who=aloft, target=target) if aloft else NOT_BESIDE()
    return NOT_OPPOSITE()


def any_two_opposite(fight: Fight, footings: list[list[Position]], target: Creature) -> bool:
    return any(fight.map.opposite(these, those, target) for these, those in combinations(footings, 2))
