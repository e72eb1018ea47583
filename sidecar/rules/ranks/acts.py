"""What a creature or the GM can do about ranks, guards and groups."""

from sidecar.board.creature import Creature
from sidecar.engine.facts import Json, Why, not_allowed, why
from sidecar.engine.pack import Command
from sidecar.engine.play import Play
from sidecar.rules.ranks.formation import RULE, Formation, holds_the_line, is_hero, rank_of
from sidecar.rules.ranks.groups import break_away, cannot_close, count_move, dissolve, join, together, too_slow


def put_in_rank(play: Play, creature: Creature, rank: str, reason: Why) -> None:
    if rank != rank_of(play.fight, creature):
        play.set("group", creature.id, None)
        play.set("ranked_by_gm", creature.id, None)
        play.set("rank", creature.id, None if rank == "front" else rank, reason)


def _rank(play: Play, request: Json) -> None:
    """R5."""
    fight, creature, rank = play.fight, play.creature(request["token"]), request["rank"]
    allowed, reason = Formation(fight).may_take(creature, rank)
    if not allowed:
        raise not_allowed(why(RULE, "refused.rank", who=creature.id, rank=rank, because=list(reason)))
    if rank != rank_of(fight, creature) and fight.get("group", creature.id):
        # The fallen can be dragged behind the line, but they do not take off.
        if not break_away(play, creature, None) and rank == "air":
            return
        allowed, reason = Formation(fight).may_take(creature, rank)
    if not creature.present or "dead" in creature.conditions or RULE not in fight.rules.spec:
        return
    if allowed:
        put_in_rank(play, creature, rank, why(RULE, "rank.taken", who=creature.id, rank=rank, because=list(reason)))
        play.board_changed(creature)
    else:
        play.notice(why(RULE, "refused.rank", who=creature.id, rank=rank, because=list(reason)))


def _guard(play: Play, request: Json) -> None:
    """R3."""
    fight, guard = play.fight, play.creature(request["token"])
    if request["target"] is None:
        play.set("guarding", guard.id, None, why(RULE, "guard.stops", who=guard.id))
    else:
        ward = play.creature(request["target"])
        if ward is guard or not (is_hero(fight, guard) and is_hero(fight, ward)):
            raise not_allowed(why(RULE, "refused.guard_heroes"))
        if not holds_the_line(fight, guard):
            code = "refused.guard_conjured" if "conjured" in guard.traits else "refused.guard_front"
            raise not_allowed(why(RULE, code, who=guard.id))
        wards = fight.get("guarding", guard.id, []) if fight.rules.setting(RULE, "guards") == "shared" else []
        wards = [*(id for id in wards if id != ward.id), ward.id]
        play.set("guarding", guard.id, wards, why(RULE, "guard.guards", who=guard.id, target=ward.id))
    play.board_changed(guard)


def _join(play: Play, request: Json) -> None:
    """R8."""
    fight, creature, other = play.fight, play.creature(request["token"]), play.creature(request["target"])
    if other is creature:
        raise not_allowed(why(None, "refused.own_target"))
    if not (creature.in_play and other.in_play):
        raise not_allowed(why(RULE, "attack.no_part"))
    if reason := cannot_close(fight, creature, other):
        raise not_allowed(reason)
    if not (creature.is_enemy_of(other) or fight.get("group", other.id)):
        raise not_allowed(why(RULE, "refused.no_melee", who=other.id))
    if not together(fight, creature, other) and break_away(play, creature, other):
        close_in(play, creature, other)


def close_in(play: Play, creature: Creature, other: Creature) -> None:
    """Joins, unless the attacks that this provoked have changed who can meet whom."""
    fight = play.fight
    able = RULE in fight.rules.spec and creature.in_play and other.in_play
    if able and not together(fight, creature, other) and not cannot_close(fight, creature, other):
        join(play, creature, other)


def _leave(play: Play, request: Json) -> None:
    fight, creature = play.fight, play.creature(request["token"])
    if not fight.get("group", creature.id):
        raise not_allowed(why(RULE, "refused.no_group", who=creature.id))
    if reason := too_slow(fight, creature, None):
        raise not_allowed(reason)
    if break_away(play, creature, None) and RULE in fight.rules.spec:
        play.set("group", creature.id, None, why(RULE, "group.leaves", who=creature.id))
        count_move(play, creature, True)
        dissolve(play)


def _override(play: Play, request: Json) -> None:
    creature, rank = play.creature(request["token"]), request["rank"]
    put_in_rank(play, creature, rank, why("gm", "rank.by_gm", who=creature.id, rank=rank))
    play.set("ranked_by_gm", creature.id, None if rank == "front" else True)
    play.board_changed(creature)


ACTS = {
    "rank": Command(_rank, moves_on=True),
    "guard": Command(_guard),
    "join": Command(_join, moves_on=True),
    "leave": Command(_leave, moves_on=True),
}
OVERRIDES = {"rank": Command(_override)}
