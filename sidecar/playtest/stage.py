"""The board that is to be played, taken from a fight and set up again under each set of rules."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from sidecar.board.creature import UNAWARE, Creature
from sidecar.engine.actions.encounter import Encounter
from sidecar.engine.history.facts import Json
from sidecar.engine.history.party import party_of
from sidecar.engine.play.catalog import Catalog, Rulebook
from sidecar.engine.play.fight import FightState
from sidecar.engine.play.play import Run
from sidecar.playtest.arms import arms_of, attacks_of, read_dice
from sidecar.playtest.chart import Chart
from sidecar.playtest.rehearsal import NO_SCRIPT, no_aside
from sidecar.rules import hit_points
from sidecar.wire.errors import RequestError
from sidecar.wire.requests.validation import quote

MOST_CREATURES = 100
MOST_NAMED = 8
OF_THE_MOMENT = {"turn", "done", "had_turn", "spent", "stances", "action", "open", "undo", "amendable", "declined"}
NOT_KEPT = ("tabletop", "status", "numbered", "picture", "sight")
COUNTED = {hit_points.pack.name: {"heroes": "dead", "monsters": "dead"}}
"""Whoever drops leaves the board, or the party's fallen alone would stand in the way."""


class Lineup(NamedTuple):
    """A fight's state, as plain JSON that another process can be sent."""

    slots: dict[str, Json]
    fighters: list[str]
    party: list[str]
    """Ids, both."""


def unplayable(message: str) -> RequestError:
    return RequestError("not_allowed", message)


def is_standing(creature: Creature) -> bool:
    return creature.side is not None and creature.conditions.isdisjoint(UNAWARE)


def _named(encounter: Encounter, creature: Creature) -> str:
    face = encounter.chronicle.face(creature.id)
    return quote((face and (face.gm_name or face.name)) or creature.name)


def _listed(items: Iterable[str], joint: str) -> str:
    items = list(items)
    more = [f"and {len(items) - MOST_NAMED} more"] * (len(items) > MOST_NAMED)
    return joint.join(items[:MOST_NAMED] + more)


def _lacks(creature: Creature) -> list[str]:
    sheet, attacks = creature.figures["sheet"], attacks_of(creature)
    lacks = [words for field, words in (("hp", "hit points"), ("ac", "armour class")) if field not in sheet]
    lacks += [] if attacks else ["an attack with a bonus and damage"]
    return lacks + [f"dice in place of {quote(one['damage'])}" for one in attacks if not read_dice(one["damage"])]


def line_up(encounter: Encounter) -> Lineup:
    """Raises RequestError, with the names of those who keep it from being played."""
    fight = encounter.fight
    fighters = [one for one in fight.creatures if is_standing(one) and (attacks_of(one) or not fight.board.riders(one))]
    if len(fight.board.creatures) > MOST_CREATURES:
        raise RequestError("too_large", f"A fight can be tried with at most {MOST_CREATURES} creatures")
    side = party_of(fight.creatures)
    party = [one for one in fighters if one.side == side]
    if not party:
        raise unplayable('Nobody of the party is standing. Put the heroes on the side "party"')
    if len(party) == len(fighters):
        raise unplayable("The party has nobody to fight. Add a creature of another side")
    if wants := [f"{_named(encounter, one)} needs {' and '.join(lacks)}" for one in fighters if (lacks := _lacks(one))]:
        raise unplayable(f"{_listed(wants, '; ')}. These are a sheet's hp, ac, to_hit and damage")
    slots = {slot: dict(values) for slot, values in fight.slots.items() if values and slot not in OF_THE_MOMENT}
    slots["setting"] = {name: value for name, value in slots["setting"].items() if name not in NOT_KEPT}
    slots["token"] = {id: figures | {"hidden": False} for id, figures in slots["token"].items()}
    slots["overrides"] = {id: list(map(_unhidden, own)) for id, own in slots.get("overrides", {}).items()}
    slots["conditions"] = {one.id: held for one in fight.creatures if (held := _first_conditions(one))}
    return Lineup(slots, [one.id for one in fighters], [one.id for one in party])


def _first_conditions(creature: Creature) -> list[str]:
    """Nobody goes on dodging, and whoever can fly does."""
    return sorted(creature.conditions - {"dodging"} | ({"flying"} if creature.fly else set()))


def off_the_map(encounter: Encounter) -> str:
    """The names of those who have no place on it, if any."""
    return _listed(
        (_named(encounter, one) for one in encounter.fight.creatures if is_standing(one) and not one.at), ", "
    )


def _unhidden(override: Json) -> Json:
    return override | {"set": override["set"] | {"hidden": False}} if override["op"] == "pin" else override


class Stage:
    """Each fight begins by rewinding to here."""

    def __init__(self, lineup: Lineup, rules: Json, catalog: Catalog) -> None:
        if missing := Rulebook(rules, catalog).missing:
            raise unplayable(f"The house rule {quote(min(missing))} will no longer load")
        encounter = Encounter("playtest", catalog)
        encounter.resume(1, lineup.slots, {}, [])
        encounter.perform({"type": "scene.update", "rules": rules | COUNTED}, None)
        self.timeline, self._start = encounter.timeline, encounter.timeline.end
        self.fight: FightState = encounter.fight
        self.fighters = [one for one in self.fight.creatures if one.id in lineup.fighters]
        self.party = [one for one in self.fighters if one.id in lineup.party]
        arms = {one: arms_of(one) for one in self.fighters}
        self.melee = {one: [arm for arm in own if not arm.is_shot] for one, own in arms.items()}
        self.shots = {one: [arm for arm in own if arm.is_shot] for one, own in arms.items()}
        self.chart = Chart(self.fight)

    def rewind(self) -> None:
        self.timeline.rewind(self._start)

    @contextmanager
    def trial(self) -> Iterator[Run]:
        """As in a preview: nothing is asked, and nothing stays."""
        start, play = len(self.timeline.facts), Run(self.timeline, NO_SCRIPT, 0, no_aside)
        play.mode = "trial"
        self.fight.board.effort.renew()
        yield play
        self.timeline.rewind(start)

    def hit_points(self, creature: Creature) -> int:
        """What it has left."""
        return hit_points.points_left(self.fight, creature)

    def needed(self, target: Creature) -> int:
        """What an attack roll must come to."""
        return self.fight.total_to_hit(target, target.figures["sheet"]["ac"])
