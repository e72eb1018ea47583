"""What would happen: the real rules, run and then rewound."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from sidecar.engine.attack import Attack, declare
from sidecar.engine.facts import Fact, Json
from sidecar.engine.play import Play, Waiting
from sidecar.engine.referee import Referee
from sidecar.engine.timeline import Timeline
from sidecar.engine.walk import move, plan


class TriedAttack(NamedTuple):
    shown: Json | None
    warnings: list[Fact]


class TriedPath(NamedTuple):
    path: list[list[float]]
    provokes: list[Json]
    warnings: list[Fact]


@contextmanager
def _trial(timeline: Timeline, request: Json) -> Iterator[Play]:
    timeline.fight.board.effort.renew()
    referee = Referee(timeline, 0)
    try:
        if referee.open is not None:
            referee.settle(request)
        play = referee.new_play()
        play.mode = "trial"
        yield play
    finally:
        timeline.abort()


def _warnings(timeline: Timeline, start: int) -> list[Fact]:
    return [fact for fact in timeline.facts[start:] if fact.slot == "warning"]


def _attack(play: Play, request: Json) -> TriedAttack:
    start, shown = len(play.timeline.facts), None
    try:
        declare(play, request)
    except Waiting as waiting:
        shown = waiting.shown | {"id": None, "timed": False}
    tried = TriedAttack(shown, _warnings(play.timeline, start))
    play.timeline.rewind(start)
    play.depth = 0
    return tried


def try_attack(timeline: Timeline, request: Json) -> TriedAttack:
    with _trial(timeline, request | {"type": "attack.declare"}) as play:
        return _attack(play, request)


def try_every_enemy(timeline: Timeline, id: str) -> list[Json]:
    with _trial(timeline, {"type": "token.move", "token": id}) as play:
        fight, attacker = play.fight, play.creature(id)
        arena = fight.rules.arena
        tried = [
            _attack(play, {"attacker": id, "target": enemy.id}).shown
            for enemy in arena.targets(fight, attacker)
            if enemy.is_enemy_of(attacker) and arena.out_of_reach(fight, Attack(attacker, enemy)) is None
        ]
        return [shown for shown in tried if shown]


def try_path(timeline: Timeline, request: Json) -> TriedPath:
    with _trial(timeline, request | {"type": "token.move"}) as play:
        start, path = len(timeline.facts), [place[:2] for place in plan(play, request)]
        move(play, request)
        provokes = [{"at": at, "token": offer.creature.id, "kind": offer.kind} for offer, at in play.tried]
        return TriedPath(path, provokes, _warnings(timeline, start))
