"""Going to stand opposite a friend, where a house rule gives a bonus for that."""

import math
from collections.abc import Sequence
from random import Random

from sidecar.board.creature import Creature
from sidecar.board.space import Space
from sidecar.engine.history.facts import why
from sidecar.playtest.blows import Blow, melee_blows
from sidecar.playtest.routes import Distance, Leg, Search, is_free, token_at
from sidecar.playtest.stage import Stage

ON_TRIAL = why(None, "moves")


def way_to_a_flank(
    stage: Stage, me: Creature, enemies: Sequence[Creature], blows: Sequence[Blow], feet: float, luck: Random
) -> list[Leg]:
    """Empty if one of its `blows` has a bonus already. It leaves the reach of nobody who could react."""
    fight, grid = stage.fight, stage.fight.board.grid
    if feet < grid.feet or not any(pack.explains_melee for pack in fight.rules.chosen):
        return []
    friends = [one for one in stage.fighters if one.is_ally_of(me) and one.can_melee]
    near = [one for one in enemies if max(grid.gaps(me.space, one.space)) - 1 <= feet / grid.feet]
    places = {enemy: found for enemy in near if (found := _opposite_places(stage, me, enemy, friends))}
    if not places or _has_bonus(stage, blows):
        return []
    goals = [place for enemy, found in places.items() if _gains(stage, me, enemy, found[0]) for place in found]
    if not goals:
        return []
    watching, in_reach = [one for one in near if fight.can_react(one)], fight.map.in_reach

    def distance(here: Space) -> Distance:
        return min([(int(grid.span(here[:2], goal[:2])), math.dist(here[:2], goal[:2])) for goal in goals])

    def is_safe(here: Space, there: Space) -> bool:
        return all(
            not in_reach(one.space, here, one.reach) or in_reach(one.space, there, one.reach) for one in watching
        )

    search = Search(stage, me, luck)
    search.most_feet = feet
    for here, (steps, _), _ in search.places(distance, is_safe):
        if not steps and (goal := next((goal for goal in goals if search.is_at(here, goal)), None)):
            return legs if (legs := search.way_to(here, goal)) and legs[-1].feet <= feet else []
    return []


def _has_bonus(stage: Stage, blows: Sequence[Blow]) -> bool:
    return any("house" in blow.edge(stage) for blow in blows)


def _opposite_places(stage: Stage, me: Creature, enemy: Creature, friends: Sequence[Creature]) -> list[Space]:
    """The free ones beside it."""
    fight, chart, here = stage.fight, stage.chart, me.space
    beside = [one.space for one in friends if fight.rules.arena.reaches(fight, one, enemy)]
    places = [place for friend in beside for place in chart.across(here, enemy.space, friend)]
    return [place for place in places if place != here and is_free(fight.board, me, place)]


def _gains(stage: Stage, me: Creature, enemy: Creature, there: Space) -> bool:
    with stage.trial() as play:
        play.place(me, token_at(me, there), ON_TRIAL)
        play.board_changed(me)
        return _has_bonus(stage, melee_blows(stage, me, [enemy]))
