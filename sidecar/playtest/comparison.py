"""One board under several sets of rules: what is to be played, and what has come of it."""

from collections.abc import Generator, Iterator, Sequence
from threading import Event

from sidecar.engine.actions.encounter import Encounter
from sidecar.engine.history.facts import Json, RefusalError
from sidecar.engine.play.catalog import Rulebook
from sidecar.engine.play.fight import FightState
from sidecar.playtest.figures import Totals, findings
from sidecar.playtest.stage import line_up, off_the_map, unplayable
from sidecar.playtest.workers import Job, scores
from sidecar.rules.presets import DEFAULT_PRESET
from sidecar.wire.errors import RequestError
from sidecar.wire.presets import preset_and_changes, preset_of, spell_out
from sidecar.wire.views.viewer import Viewer
from sidecar.wire.views.words import say

FIGHTS = 200
BASELINE = "plain"
LEFT_OUT = "Both sides use the same plain tactics, with no spells, healing or running away. Whoever drops is out."


def _in_the_same_game(fight: FightState, rules: str | Json) -> Json:
    """The system, the edition and the rulebook's other settings stay as they are, unless these rules name them."""
    preset, changes = preset_and_changes(rules)
    kept = {
        name: given for name, given in fight.rules.spec.items() if not (fight.is_house_rule(name) or name in preset)
    }
    return spell_out(kept | changes, fight.catalog)


def _name_of(fight: FightState, rules: Json) -> str:
    """Its preset's, in whatever system, or else its house rules'."""
    presets = (preset_of(rules | {"system": system}) for system in (rules["system"], "5e"))
    return next(filter(None, presets), " + ".join(filter(fight.is_house_rule, rules)) or "no rules")


class Comparison:
    """Raises RequestError if the board cannot be played. It keeps nothing of the encounter, which may play on."""

    def __init__(self, encounter: Encounter, asked: Sequence[str | Json], fights: int, seed: int) -> None:
        fight = encounter.fight
        lineup, own, lost = line_up(encounter), fight.rules.spec, off_the_map(encounter)
        self.notes = [LEFT_OUT, *_assumptions(fight)]
        if lost and not asked:
            asked = [own]
            self.notes.append("To compare these rules with plain, give everyone a place on a map.")
        asked = asked or [BASELINE, DEFAULT_PRESET if _name_of(fight, own) == BASELINE else own]
        try:
            sets = [_in_the_same_game(fight, rules) for rules in asked]
        except RefusalError as refusal:
            raise RequestError(refusal.code, say(refusal.why, Viewer(encounter, None)), refusal.path) from None
        names = [_name_of(fight, rules) for rules in sets]
        is_descending = fight.total_to_hit(fight.creatures[0], 1) < fight.total_to_hit(fight.creatures[0], 0)
        for name, rules in zip(names, sets, strict=True):
            if lost and Rulebook(rules, fight.catalog).arena.has_map:
                raise unplayable(f"{name} is played on a map, and there is no place on it for {lost}")
            if is_descending and rules["system"] != fight.system:
                raise unplayable(f"These armour classes are descending, and {name} would read them the other way")
        self.names = [name if names.count(name) == 1 else f"{name} ({n})" for n, name in enumerate(names, 1)]
        self.job, self._catalog = Job(lineup, sets, fights, seed), fight.catalog
        self._totals = [Totals() for _ in sets]
        self.done, self.total = 0, fights * len(sets)

    def play(self, processes: int, stop: Event | None = None) -> Generator[None, None, None]:
        """Yields after each fight. With no processes, they are played in this one."""
        for number, score in scores(self.job, self._catalog, processes, stop):
            self._totals[number].add(score)
            self.done += 1
            yield

    def report(self) -> Json:
        job, is_done = self.job, self.done == self.total
        sets = zip(self.names, job.rules, self._totals, strict=True) if is_done else ()
        results = [{"name": name, "rules": rules, **totals.figures()} for name, rules, totals in sets]
        found = list(findings(results, job.fights)) if is_done else []
        return {"fights": job.fights, "seed": job.seed, "results": results, "findings": found, "notes": self.notes}


def _assumptions(fight: FightState) -> Iterator[str]:
    if any(one.hidden and "dead" not in one.conditions for one in fight.creatures):
        yield "Hidden creatures take part from the start."
    if fight.get("setting", "tabletop"):
        yield "Everyone starts unhurt, since the tabletop keeps the hit points."
    if any(wall.get("door") not in (None, "open") for wall in fight.get("setting", "walls", ())):
        yield "Shut doors stay shut."
    if not (fight.slots["side_orders"] or fight.slots["orders"]):
        yield "Nobody has standing orders, so every question counts as asked."
