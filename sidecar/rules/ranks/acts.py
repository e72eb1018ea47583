"""Changing rank, guarding, joining and leaving, by choice or of necessity."""

from collections.abc import Sequence

from sidecar.pack import Creature, Field, Fight, Play, Refusal, Why
from sidecar.rules.ranks.formation import (
    BY_GM,
    CONJURED,
    GROUP,
    GUARDS,
    RANK,
    RANKED_BY_GM,
    RANKS,
    WARDS,
    Formation,
    holds_the_line,
    is_hero,
    pack,
)
from sidecar.rules.ranks.groups import break_away, cannot_close, close_in, count_move, dissolve, together, too_slow

TAKES = pack.reason("rank.taken", "{who:creature} goes to {rank}: {because:reason}")
LOSES = pack.reason("rank.lost", "{who:creature} goes to the front rank: {because:reason}")
CANNOT_TAKE = pack.reason("refused.rank", "{who:creature} cannot go to {rank}: {because:reason}")
GUARDS_IT = pack.reason("guard.guards", "{who:creature} guards {target:creature}")
STOPS_GUARDING = pack.reason("guard.stops", "{who:creature} stops guarding")
ONLY_HEROES = pack.reason("refused.guard_heroes", "Only a hero can guard, and only another hero")
IS_CONJURED = pack.reason("refused.guard_conjured", "{who:creature} is conjured, and cannot guard")
NOT_IN_FRONT = pack.reason("refused.guard_front", "{who:creature} must be in the front rank and able to fight to guard")
ITSELF = pack.reason("refused.join_itself", "A creature cannot be its own target")
NO_PART = pack.reason("refused.join_no_part", "one of the two takes no part in the fight")
NO_MELEE = pack.reason("refused.no_melee", "{who:creature} is in no melee to join")
NO_GROUP = pack.reason("refused.no_group", "{who:creature} is in no group")
LEAVES = pack.reason("group.leaves", "{who:creature} leaves its group")

WHICH_RANK = Field("The rank", list(RANKS))


def put_in_rank(play: Play, creature: Creature, rank: str, reason: Why) -> None:
    if rank != RANK[creature]:
        play.set(GROUP, creature, None)
        play.set(RANKED_BY_GM, creature, None)
        play.set(RANK, creature, rank, reason)


@pack.act("rank", "Change rank", "Free, but it leaves its group", fields={"rank": WHICH_RANK}, moves_on=True)
def change_rank(play: Play, me: Creature, rank: str) -> None:
    """R5: changing rank is free, leaves one's group, and provokes as in R11."""
    allowed, because = Formation(play.fight).may_take(me, rank)
    if not allowed:
        raise Refusal(CANNOT_TAKE(who=me, rank=rank, because=because))
    if rank != RANK[me] and me in GROUP:
        # The fallen can be dragged behind the line, but they do not take off; and the stopped stay where they are.
        if not break_away(play, me, None) and (rank == "air" or me.can_fight):
            return
        allowed, because = Formation(play.fight).may_take(me, rank)
    if not me.present or "dead" in me.conditions:
        return
    if allowed:
        put_in_rank(play, me, rank, TAKES(who=me, rank=rank, because=because))
        play.board_changed(me)
    else:
        play.notice(CANNOT_TAKE(who=me, rank=rank, because=because))


@pack.override(
    "rank",
    "Set its rank",
    "Against the formula, until its rank is next changed",
    fields={"token": Field("The token's id", Creature), "rank": WHICH_RANK},
)
def set_rank(play: Play, token: Creature, rank: str) -> None:
    put_in_rank(play, token, rank, BY_GM(who=token, rank=rank))
    play.set(RANKED_BY_GM, token, rank != "front")
    play.board_changed(token)


def can_guard(fight: Fight, creature: Creature) -> bool:
    return is_hero(fight, creature) and (holds_the_line(fight, creature) or creature in WARDS)


@pack.act(
    "guard",
    "Guard",
    "Two guards let a hero stay in the back rank",
    fields={"target": Field("The ward, or null to stop", Creature, label="Ward", null=True)},
    when=can_guard,
)
def guard(play: Play, me: Creature, target: Creature | None) -> None:
    """R3: a hero who holds the line may guard another."""
    fight = play.fight
    if target is None:
        play.set(WARDS, me, None, STOPS_GUARDING(who=me))
    elif target is me or not (is_hero(fight, me) and is_hero(fight, target)):
        raise Refusal(ONLY_HEROES())
    elif not holds_the_line(fight, me):
        raise Refusal((IS_CONJURED if me in CONJURED else NOT_IN_FRONT)(who=me))
    else:
        others = [ward for ward in WARDS[me] if ward is not target] if GUARDS[fight] == "shared" else []
        play.set(WARDS, me, [*others, target], GUARDS_IT(who=me, target=target))
    play.board_changed(me)


@pack.act(
    "join",
    "Join",
    "Closes with another, without attacking",
    fields={"target": Field("Whom it joins", Creature)},
    moves_on=True,
)
def join(play: Play, me: Creature, target: Creature) -> None:
    """R8: it may join an enemy, or an ally who is in a group."""
    if target is me:
        raise Refusal(ITSELF())
    if not (me.in_play and target.in_play):
        raise Refusal(NO_PART())
    if because := cannot_close(play.fight, me, target):
        raise Refusal(because)
    if not (me.is_enemy_of(target) or target in GROUP):
        raise Refusal(NO_MELEE(who=target))
    if not together(me, target) and break_away(play, me, target) and close_in(play, me, target):
        play.closed_in(me)


def is_in_a_group(fight: Fight, creature: Creature) -> bool:
    return creature in GROUP


@pack.act("leave", "Leave the melee", "It provokes, unless it has disengaged", when=is_in_a_group, moves_on=True)
def leave(play: Play, me: Creature) -> None:
    """R11, R13: leaving provokes, and counts as a slow creature's one move."""
    if me not in GROUP:
        raise Refusal(NO_GROUP(who=me))
    if because := too_slow(me, None):
        raise Refusal(because)
    if break_away(play, me, None):
        play.set(GROUP, me, None, LEAVES(who=me))
        count_move(play, me, True)
        dissolve(play)
        play.board_changed(me)


@pack.on_board_change
def close_ranks(play: Play, changed: Sequence[Creature] | None) -> None:
    """R6: all who no longer qualify drop together to the front rank. The counts are taken again until nobody drops."""
    fight = play.fight
    for one in WARDS.holders(fight):
        play.set(WARDS, one, WARDS[one] if GUARDS[fight] == "shared" else WARDS[one][-1:])
    while dropped := unqualified(fight):
        for creature, because in dropped:
            put_in_rank(play, creature, "front", LOSES(who=creature, because=because))
    dissolve(play)


def unqualified(fight: Fight) -> list[tuple[Creature, Why]]:
    judged = [one for one in RANK.holders(fight) if not RANKED_BY_GM[one] and not fight.exempt(one, pack.name)]
    formation = Formation(fight) if judged else None
    verdicts = [(one, *formation.judge(one, RANK[one])) for one in judged if formation]
    return [(one, because) for one, qualifies, because in verdicts if not qualifies]
