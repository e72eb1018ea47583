"""The order of turns, for a fight that no tabletop drives."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from sidecar.board.creature import Creature
from sidecar.engine.history.facts import Json, RefusalError, not_allowed, why
from sidecar.engine.history.shapes import NextTurn
from sidecar.engine.play.fight import FightState

if TYPE_CHECKING:
    from sidecar.engine.play.play import Run

NUMBER = re.compile(r"\d+")
WINS_TIES = "party"


def _naturally(text: str) -> str:
    return NUMBER.sub(lambda digits: digits[0].zfill(10), text)


def _standing(creature: Creature) -> list[Any]:
    name, id = _naturally(creature.name.casefold()), creature.id
    return [-creature.initiative, creature.side != WINS_TIES, creature.side or "", name, _naturally(id), id]


def turns(fight: FightState) -> list[list[Creature]]:
    """Those who take each turn of a round, the dead among them. A mount goes with its rider."""
    by_sides, together = fight.get("setting", "by_sides"), dict[tuple[str, str], list[Creature]]()
    # The hidden come last, so that they set no place in the order for a side or a mount that players can see.
    creatures = sorted(fight.board.creatures.values(), key=lambda one: (one.hidden, _standing(one)))
    mounts = {one: one.carrier for one in creatures if "dead" not in one.conditions and not one.hidden}
    ridden = set(mounts.values())
    for creature in creatures:
        if creature not in ridden:
            mount = mounts.get(creature)
            key = ("side", creature.side) if by_sides and creature.side else ("id", (mount or creature).id)
            sharing = together.setdefault(key, [])
            sharing += [creature, mount] if mount and mount not in sharing else [creature]
    return sorted(together.values(), key=lambda sharing: _standing(sharing[0]))


def _living(sharing: list[Creature]) -> list[Creature]:
    return [one for one in sharing if "dead" not in one.conditions]


def _place(fight: FightState, order: list[list[Creature]]) -> list[Any] | None:
    """Where the present turn stands in the order, even if its creatures have been removed."""
    turn = fight.get("turn")
    for id in (turn["token"], *turn["with"]) if turn else ():
        if creature := fight.board.creatures.get(id):
            return next((_standing(sharing[0]) for sharing in order if creature in sharing), _standing(creature))
    place: list[Any] | None = fight.get("turn", "place")
    return place


def hold_place(play: Run) -> None:
    play.record("turn", "place", _place(play.fight, turns(play.fight)))


def next_turn(fight: FightState, request: NextTurn, player: str | None) -> Json:
    """What `turn.next` comes to: a turn's start, or for one of several players who share it, their part's end."""
    turn, order, ends = fight.get("turn"), turns(fight), request.get("ends")
    if fight.get("setting", "tabletop"):
        raise not_allowed(why(None, "refused.driven_turns"))
    if ends is not None and not (turn and ends in (turn["token"], *turn["with"])):
        raise RefusalError("stale", why(None, "refused.stale_turn"))
    if player is not None:
        acting = (one for one in fight.board.creatures.values() if fight.has_turn(one) and one.can_fight)
        waiting = [one for one in acting if one.owners and one.id not in fight.slots["done"]]
        if any(player not in one.owners for one in waiting):
            return {"type": "done", "tokens": sorted({str(ends), *(one.id for one in waiting if player in one.owners)})}
    round = turn["round"] if turn else 1
    if "to" not in request:
        return _next_in_order(fight, order, round)
    if (first := fight.board.creatures.get(request["to"])) is None:
        raise RefusalError("unknown_token", why(None, "refused.unknown_token", id=request["to"]))
    return _start(first, next(sharing for sharing in order if first in sharing), round)


def _start(first: Creature, sharing: list[Creature], round: int) -> Json:
    others = [one.id for one in _living(sharing) if one is not first]
    return {"type": "turn.start", "token": first.id, "round": round, "with": others, "in_order": True}


def _next_in_order(fight: FightState, order: list[list[Creature]], round: int) -> Json:
    """A turn that only hidden creatures would take is passed over, since players would see that it is nobody's."""
    place, able = _place(fight, order), list(filter(_living, order))
    if not able:
        raise not_allowed(why(None, "refused.nobody_left"))
    passed, owed, is_due = fight.get("turn", "passed"), Json(), False
    if passed and passed["given"]:
        # The order takes up at the turn that the GM broke into, or after it if that had been played.
        place, round, owed, is_due = passed["place"], passed["round"], passed["tokens"], passed["given"] == "early"
    standings = [(_standing(sharing[0]), sharing) for sharing in able]
    later = [sharing for own, sharing in standings if place is None or own > place or (is_due and own == place)]
    coming = [(_living(sharing), round + (index >= len(later))) for index, sharing in enumerate((*later, *able))]
    skipped = next((index for index, (sharing, _) in enumerate(coming) if not all(one.hidden for one in sharing)), 0)
    sharing, round = coming[skipped]
    start = _start(min(sharing, key=lambda one: one.hidden), sharing, round)
    owed = owed | {one.id: its_round for sharing, its_round in coming[:skipped] for one in sharing}
    return start | {"passed": owed} if owed else start


def finish(play: Run, request: Json) -> None:
    for id in request["tokens"]:
        play.record("done", play.creature(id).id, True, why(None, "turn.done", who=id))
