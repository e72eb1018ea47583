"""Undo and redo: the board goes back, but for each field that the tabletop has set since."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations

from sidecar.board.creature import DEFAULTS, extent
from sidecar.board.effort import TooMuchEffortError
from sidecar.engine.history.facts import Json, Why, why
from sidecar.engine.history.scenery import SCENERY
from sidecar.engine.history.shapes import TokenChange
from sidecar.engine.history.timeline import Page, Timeline
from sidecar.engine.play.catalog import Rulebook
from sidecar.engine.play.fight import FightState
from sidecar.engine.scene.diff import scene_diff
from sidecar.engine.scene.merge_scenery import merged_scenery
from sidecar.engine.scene.reports import OF_A_TOKEN, Path, Reports, as_fields, differences, with_field

MOST_FACTS = 25_000
"""From the step on. It is about 12,000 reports of one token each."""
MOST_NAMED = 5


def _given(fields: Json) -> Json:
    return {
        name: _given(value) if type(value) is dict else value for name, value in fields.items() if value is not None
    }


class Merge:
    """Takes the timeline back to `place` and on through `instead`, which is empty unless an undo is being redone.

    `patch` is then the change that brings back what the tabletop had reported, and `left` says what that overrules.
    """

    def __init__(self, timeline: Timeline[FightState], place: int, instead: Page, undone_at: int | None) -> None:
        if timeline.end - place > MOST_FACTS:
            raise TooMuchEffortError
        self._fight = fight = timeline.fight
        start, now = timeline.reach(place), dict(fight.slots["setting"])
        self.gone, _ = page = timeline.page(start)
        timeline.rewind(start)
        at_start = dict(fight.slots["setting"])
        timeline.put_back(instead)

        self._reports = reports = Reports(page, fight.catalog, undone_at)
        self._step = reports if undone_at is None else Reports(instead, fight.catalog)
        self._left_parts: list[str] = []
        self._left_figures = defaultdict[str, list[str]](list)
        self._request: Json = {"type": "scene.update"}
        for name in SCENERY:
            items, is_left = merged_scenery(fight, name, at_start, now, self.gone, reports.first)
            self._request[name] = items
            self._left_parts += [name] * is_left
        self._merge_settings(now)
        self.patch = self._patch() if reports.first < len(self.gone) else {}
        self.left = list(self._name_what_is_left())

    def _merged(self, slot: str, key: str, is_new: bool = False) -> tuple[Json, list[Path]]:
        """Its fields, and those of them that the step had changed and that do not go back."""
        wanted = fields = as_fields(slot, key, None if is_new else self._fight.get(slot, key), self._fight.catalog)
        for path, value in self._reports.fields.get((slot, key), {}).items():
            fields = with_field(fields, path, value)
        played = set() if is_new else self._step.played(slot, key)
        return _given(fields), [path for path, _ in differences(wanted, fields) if path in played] if played else []

    def _merge_settings(self, now: Json) -> None:
        for slot, key in self._reports.fields:
            if slot in OF_A_TOKEN:
                continue
            fields, left = self._merged(slot, key)
            if slot == "side_orders":
                self._request.setdefault(slot, dict(self._fight.slots[slot]))[key] = fields
            elif key != "rules":
                [self._request[key]] = fields["whole"]
            elif rules := self._as_rules(fields):
                self._request[key] = rules
            else:
                self._request[key], left = now[key], [(key,)]
            self._left_parts += [slot if slot == "side_orders" else key] * bool(left)

    def _as_rules(self, fields: Json) -> Json | None:
        """None if the packs that the two have chosen do not go together."""
        catalog = self._fight.catalog
        book = Rulebook(dict.fromkeys(catalog.packs) | fields, catalog)
        return (
            None if any(catalog.conflict(*pair) for pair in permutations(book.chosen, 2)) else book.spec | book.missing
        )

    def _patch(self) -> Json:
        reports, board = self._reports, self._fight.board
        new = {id for id, present in reports.present.items() if present}
        named = dict.fromkeys(
            (*reports.present, *reports.places, *(id for slot, id in reports.fields if slot in OF_A_TOKEN))
        )
        # What was said of a token goes with the edit that added it.
        ids = [id for id in named if reports.present.get(id, id in board.creatures)]
        grid = board.grid_of(self._request["grid"]) if "grid" in self._request else board.grid
        tokens = [self._token(id, id in new) for id in ids]
        for token in tokens:
            if token.get("at"):
                pins = {} if token["id"] in new else self._fight.pins(token["id"])
                figures = self._fight.get("token", token["id"], {}) | token | pins
                token["at"] = list(grid.snap(token["at"], *extent(figures)))
        removed = [id for id, present in reports.present.items() if not present]
        patch = scene_diff(self._fight, self._request | {"tokens": tokens, "remove": removed}, anew=new)
        for token in tokens:
            change = patch.get("tokens", {}).get(token["id"], TokenChange())
            if token["id"] not in new and (insisted := self._insisted(token, change)):
                patch.setdefault("tokens", {})[token["id"]] = change | insisted
        return {**patch, "kept": reports.stored()}

    def _token(self, id: str, is_new: bool) -> Json:
        reports, token = self._reports, Json(id=id)
        for slot in ("token", "at", "conditions", "sources", "orders"):
            if (slot, id) not in reports.fields and not (is_new and slot == "token"):
                continue
            fields, left = self._merged(slot, id, is_new)
            if left:
                self._left_figures[id] += [path[-1] if slot in ("token", "at") else slot for path in left]
            if slot == "token":
                named = DEFAULTS if is_new else (path[0] for path in reports.fields[slot, id])
                token |= {name: fields.get(name, DEFAULTS[name]) for name in named}
            elif slot == "at":
                token |= {part: fields.get(part) for (part,) in reports.fields[slot, id]}
            else:
                token[slot] = list(fields) if slot == "conditions" else fields
        if (place := reports.places.get(id)) and not self._step.was_played("at", id):
            token |= as_fields("at", id, place, self._fight.catalog)
        return token

    def _insisted(self, token: Json, change: TokenChange) -> TokenChange:
        """What a diff leaves out as unchanged, though applying the rest would change it."""
        creature, insisted = self._fight.board.creatures[token["id"]], TokenChange()
        if "at" in token and (creature.figures["mount"] or token.get("mount")):
            insisted["at"] = token["at"]
        lifted = {name for (name,) in self._reports.fields.get(("renewed", creature.id), ())}
        if renewed := sorted(lifted.intersection(creature.conditions, token.get("conditions", ()))):
            insisted |= {"renewed": renewed, "sources": change.get("sources", self._fight.get("sources", creature.id))}
        if ("thrown", creature.id) in self._reports.fields:
            insisted["seated"] = True
        return insisted

    def _name_what_is_left(self) -> Iterator[Why]:
        if self._left_parts:
            yield why("gm", "undone.left_board", part=list(dict.fromkeys(self._left_parts)))
        lines = [
            why("gm", "undone.left", who=id, figures=list(dict.fromkeys(figures)))
            for id, figures in self._left_figures.items()
        ]
        for id, present in self._reports.present.items():
            if id in self._fight.board.creatures and any(self._step.was_played(slot, id) for slot in OF_A_TOKEN):
                lines.append(why("gm", "undone.left_on" if present else "undone.left_off", who=id))
        named = lines if len(lines) <= MOST_NAMED + 1 else lines[:MOST_NAMED]
        yield from named
        if more := len(lines) - len(named):
            yield why("gm", "undone.left_many", count=more)
