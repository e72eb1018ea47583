"""What each square of a question would change: the real rules, run and rewound. It weighs the order `notable`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from sidecar.board.creature import Creature
from sidecar.board.effort import TooMuchEffortError
from sidecar.board.steps import Surroundings
from sidecar.engine.attack import Attack
from sidecar.engine.edge import from_packs
from sidecar.engine.facts import Json, Why, why
from sidecar.engine.fight import without
from sidecar.engine.question import ADVANTAGE_IS_WORTH, Question

if TYPE_CHECKING:
    from sidecar.engine.recorder import Recorder

HARM = {"drop": 12, "hazard": 6}
PRONE_IS_WORTH = ADVANTAGE_IS_WORTH
Edges = dict[tuple[Creature, Creature], tuple[int, bool]]
"""For each attacker and a target that it threatens, its bonus and whether it has advantage."""


class Forecast(NamedTuple):
    gain: int
    """For the chooser's side, in points on a d20."""
    matters: bool
    changes: list[Why]


def forecasts(
    play: Recorder,
    question: Question,
    chooser: Creature,
    movers: tuple[Creature, Creature],
    options: list[Json],
    unknown: Iterable[Creature],
) -> list[Forecast] | None:
    """`movers` are whom `target_to` and `attacker_to` move. None on a board too crowded to tell."""
    effort, start = play.board.effort, len(play.timeline.facts)
    left = effort.left
    # A budget of its own, so that the outcome does not depend on what else the request has cost.
    effort.renew()
    try:
        with without(play.fight, [one for one in unknown if one not in movers]) as masked:
            return _Forecaster(play, question, chooser, movers, bool(masked)).each(options)
    except TooMuchEffortError:
        play.timeline.rewind(start)
        return None
    finally:
        effort.left = left


class _Forecaster:
    def __init__(
        self, play: Recorder, question: Question, chooser: Creature, movers: tuple[Creature, Creature], masked: bool
    ) -> None:
        self.play, self.fight, self.question, self.chooser, self.masked = play, play.fight, question, chooser, masked
        self.target, self.attacker = movers
        feet = self.fight.board.crowd.longest_reach + 2 * self.fight.map.cell
        near = (one for mover in movers for one in self.fight.rules.arena.near(self.fight, mover, feet))
        self.around = sorted(set(near), key=lambda one: one.id)
        self.before, self.was_threatened = self._edges(), bool(self.fight.threats_to(chooser))

    def each(self, options: list[Json]) -> list[Forecast]:
        return [self._of(option) for option in options]

    def _of(self, option: Json) -> Forecast:
        harm, changes = self._ground(option)
        gain = harm if self.chooser.is_enemy_of(self.target) else -harm
        if option["consequence"] == "blocked":
            return Forecast(gain, gain > 0, changes)
        play, start = self.play, len(self.play.timeline.facts)
        for mover, to in ((self.target, option["target_to"]), (self.attacker, option.get("attacker_to"))):
            if to:
                play.place(mover, to, why(None, "moves", who=mover.id, to=to, mode="forced"))
        play.announce("board_change", [*self.fight.saddle_mates(self.target), *self.fight.saddle_mates(self.attacker)])
        after, is_clear = self._edges(), self.was_threatened and not self.fight.threats_to(self.chooser)
        play.timeline.rewind(start)
        escapes = any(target is self.chooser for _, target in self.before) and all(
            target is not self.chooser for _, target in after
        )
        changes += [why(None, "change.clear")] if is_clear else [why(None, "change.unflanked")] if escapes else []
        for attacker in self.around:
            then, now = _best(self.before, attacker), _best(after, attacker)
            if (lead := _worth(now) - _worth(then)) != 0:
                gain += -lead if attacker.is_enemy_of(self.chooser) else lead
                bonus, advantage = now if _worth(now) else then
                code = "change.loses" if not _worth(now) else "change.gets" if lead > 0 else "change.down_to"
                changes.append(
                    why(None, code, who=attacker.id, bonus=bonus, roll="advantage" if advantage else "normal")
                )
        harms_itself = harm > 0 and not self.chooser.is_enemy_of(self.target)
        return Forecast(gain + is_clear, not harms_itself and (gain > 0 or harm > 0 or escapes or is_clear), changes)

    def _ground(self, option: Json) -> tuple[int, list[Why]]:
        target, met = self.target, option["consequence"]
        if met == "blocked" and self.masked and target.can_move and target.at:
            by = round(option["target_to"][0] - target.at[0]), round(option["target_to"][1] - target.at[1])
            met = Surroundings(self.fight.board, target).step(by).consequence
        if met == "open" or not target.in_play:
            return 0, []
        can_fall = target.can_be_made("prone") and "unconscious" not in target.conditions
        falls = self.question.topples and met != "hazard" and can_fall
        changes = [why(None, f"change.{met}")] + [why(None, "change.prone", who=target.id)] * falls
        return HARM.get(met, 0) + PRONE_IS_WORTH * falls, changes

    def _edges(self) -> Edges:
        play, edges = self.play, Edges()
        for target in self.around:
            for attacker in self.around:
                if self.fight.threatens(attacker, target):
                    attack, start = Attack(attacker, target), len(play.timeline.facts)
                    play.announce("declaration", attack)
                    modifiers = from_packs(self.fight, attack, None).modifiers
                    play.timeline.rewind(start)
                    edge = max(0, sum(one[1] for one in modifiers)), any(one[2] == "advantage" for one in modifiers)
                    if _worth(edge):
                        edges[attacker, target] = edge
        return edges


def _worth(edge: tuple[int, bool]) -> int:
    return edge[0] + ADVANTAGE_IS_WORTH * edge[1]


def _best(edges: Edges, attacker: Creature) -> tuple[int, bool]:
    return max((edge for (one, _), edge in edges.items() if one is attacker), key=_worth, default=(0, False))
