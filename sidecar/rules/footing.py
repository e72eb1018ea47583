"""Getting up, and what a walk costs in feet."""

from collections.abc import Sequence
from itertools import pairwise

from sidecar.pack import Creature, Fight, Pack, Play, Refusal, Stride, edition, is_helpless, provoke, walks_this_turn
from sidecar.rules.opportunity import all_who_threaten

pack = Pack(
    "footing",
    title="Standing up and walking",
    about="Standing up, what a walk costs, and whose space it may pass through.",
    author="the rulebooks",
    standard=True,
)
STOOD = pack.state("stood", float, "the feet spent on standing up", until="turn or walk ends")
ASLEEP = pack.state("asleep", bool, "who will wake up prone")

STANDS = pack.reason("stands", "{who:creature} stands up, for half its speed", brief="{who:creature} stands up")
PROVOKES = pack.reason("provokes", "{target:creature} provokes {attacker:creature} by standing up", brief=True)
NO_SPEED = pack.reason("no_speed", "{who:creature} is not able to move, so it has no speed to stand up with")
NOT_PRONE = pack.reason("not_prone", "{who:creature} is not prone")
WAKES = pack.reason("wakes", "{who:creature} comes to, and is still prone")


def may_stand(fight: Fight, me: Creature) -> bool:
    return "prone" in me.conditions and not me.is_incapacitated


@pack.act("stand", "Stand up", "It costs half its speed", when=may_stand, moves_on=True)
def stand(play: Play, me: Creature) -> None:
    """K27: it provokes in 3.5 only, while the creature is still prone."""
    fight, was_able = play.fight, not me.is_incapacitated
    if "prone" not in me.conditions:
        raise Refusal(NOT_PRONE(who=me))
    if not me.can_move:
        play.warn(me, "too_far", NO_SPEED(who=me))
    if fight.system == "3.5" and fight.running and fight.is_on("opportunity"):
        provoke(play, all_who_threaten, me, PROVOKES)
    if not (was_able and me.is_incapacitated):
        play.set(STOOD, me, STOOD[me] + fight.speed(me, me.speed) / 2)
        play.end_condition(me, "prone", STANDS(who=me))


@pack.on_board_change
def wake(play: Play, changed: Sequence[Creature] | None) -> None:
    """K18: the unconscious count as prone, and are prone when they come to."""
    fight = play.fight
    if not (fight.has_anyone("unconscious") or ASLEEP.is_held(fight)) or fight.system != "5e":
        return
    for one in fight.creatures if changed is None else changed:
        was_asleep = ASLEEP[one]
        play.set(ASLEEP, one, "unconscious" in one.conditions)
        is_awake = was_asleep and not ASLEEP[one] and "dead" not in one.conditions
        if is_awake and one.can_be_made("prone") and one.carrier is None:
            play.give_condition(one, "prone", WAKES(who=one))


@pack.on_stride
def pass_through(fight: Fight, stride: Stride) -> None:
    """K28: whom the mover may walk through."""
    stride.in_the_way = [one for one in stride.in_the_way if not may_pass(fight, stride.mover.body, one.body)]


def may_pass(fight: Fight, me: Creature, enemy: Creature) -> bool:
    gap = abs(me.size_rank - enemy.size_rank)
    if fight.system == "3.5":
        return gap >= 3 or is_helpless(enemy)
    is_no_bar = edition(fight) == "2024" and (enemy.size == "tiny" or enemy.is_incapacitated)
    return fight.system == "5e" and (gap >= 2 or is_no_bar)


@pack.on_stride
def cost(fight: Fight, stride: Stride) -> None:
    """K29: difficult ground and crawling each cost an extra foot for a foot. In 5e a creature's space is difficult."""
    me, is_difficult = stride.mover.body, "difficult" in stride.ground
    if fight.system == "3.5":
        cost_in_third_edition(fight, stride, is_difficult)
        return
    if edition(fight) == "2024":
        is_difficult |= any(one.size != "tiny" and not one.is_ally_of(me) for one in stride.among)
    elif edition(fight) == "2014":
        is_difficult |= bool(stride.among)
    stride.extra += is_difficult + me.is_prone


def cost_in_third_edition(fight: Fight, stride: Stride, is_difficult: bool) -> None:
    """T9: every second diagonal of the turn is two squares, and a difficult one three. A crawl is a whole move."""
    me = stride.mover.body
    if me.is_prone:
        stride.feet = max(stride.feet, fight.speed(me, me.speed))
    elif is_difficult:
        stride.times *= 3 if stride.diagonal else 2
    elif stride.diagonal:
        trails = walks_this_turn(me) if fight.round is not None else []
        earlier = sum(abs(a[0] - b[0]) == abs(a[1] - b[1]) == 1 for trail in trails for a, b in pairwise(trail))
        stride.times *= 1 + (earlier + stride.diagonals_before) % 2
