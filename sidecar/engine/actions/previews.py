"""What would happen: the real rules, run and then rewound."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any, NamedTuple

from sidecar.board.effort import TooMuchEffortError
from sidecar.board.paths import Place
from sidecar.engine.actions.encounter import Encounter
from sidecar.engine.actions.faults import despite_faults
from sidecar.engine.actions.referee import Referee
from sidecar.engine.actions.strides import survey
from sidecar.engine.actions.walk import WALKING, move, plan
from sidecar.engine.history.facts import Fact, Json, Why
from sidecar.engine.history.shapes import Declaration, TokenMove
from sidecar.engine.play.asker import Waiting
from sidecar.engine.play.attack import Attack, declare
from sidecar.engine.play.fight import without
from sidecar.engine.play.play import Run
from sidecar.engine.play.traps import unsprung


class Tried(NamedTuple):
    attacks: list[Json]
    path: list[list[float]]
    provokes: list[Json]
    spared: list[Why]
    facts: list[Fact]
    feet: float | None = None
    obstacle: Why | None = None


def trial(encounter: Encounter, request: Json, unknown: list[str]) -> Tried:
    """As if the `unknown` were not there, or a player could find them by trying one thing after another."""
    timeline, fight = encounter.timeline, encounter.fight
    step, run = TRIALS[request["type"]]

    def work() -> Tried:
        with ExitStack() as masks:

            def mask() -> None:
                masks.enter_context(without(fight, filter(None, map(fight.board.creatures.get, unknown))))
                masks.enter_context(unsprung(fight))

            referee = Referee(timeline, 0)
            if referee.open is not None and request.get("settle", True):
                # What has happened so far must be re-run as it was, with everyone there.
                referee.on_settling = mask
                referee.settle(request | {"type": step})
            mask()
            play = referee.new_play()
            play.mode = "trial"
            return run(play, request, len(timeline.facts))

    try:
        return despite_faults(timeline, 0, encounter.faults, work, Tried([], [], [], [], []))
    finally:
        timeline.abort()


def _attack(play: Run, request: Declaration, start: int) -> Tried:
    shown = []
    try:
        declare(play, request)
    except Waiting as waiting:
        shown.append(waiting.shown | {"id": None, "timed": False})
    tried = Tried(shown, [], [], [], play.timeline.facts[start:])
    play.timeline.rewind(start)
    play.depth = 0
    return tried


def _every_enemy(play: Run, request: Json, start: int) -> Tried:
    fight, attacker = play.fight, play.creature(request["token"])
    arena = fight.rules.arena
    attacks = [
        shown
        for enemy in arena.targets(fight, attacker)
        if enemy.is_enemy_of(attacker)
        and not (arena.out_of_reach(fight, Attack(attacker, enemy)) or fight.barrier(attacker, enemy))
        for shown in _attack(play, {"attacker": attacker.id, "target": enemy.id}, start).attacks
    ]
    return Tried(attacks, [], [], [], [])


def _path(play: Run, request: TokenMove, start: int) -> Tried:
    places = plan(play, request)
    measured = _measured(play, request, places)
    move(play, request)
    path = [place[:2] for place in places]
    return Tried([], path, play.tried, list(play.spared.values()), play.timeline.facts[start:], *measured)


def _measured(play: Run, request: TokenMove, places: list[Place]) -> tuple[float | None, Why | None]:
    mover = play.creature(request["token"])
    measured: tuple[float | None, Why | None] = None, None
    if request.get("mode", "walk") in WALKING and play.fight.has_map and mover.at:
        start = len(play.timeline.facts)
        with suppress(TooMuchEffortError), play.board.effort.apart():
            measured = survey(play, mover, places)
        play.timeline.rewind(start)
    return measured


TRIALS: dict[str, tuple[str, Callable[[Run, Any, int], Tried]]] = {
    "attack.preview": ("attack.declare", _attack),
    "token.modifiers": ("token.move", _every_enemy),
    "path.preview": ("token.move", _path),
}
