"""Tells apart, field by field, what the tabletop has set among some facts and what play has."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from sidecar.board.creature import DEFAULTS
from sidecar.engine.history.facts import Fact, Json
from sidecar.engine.history.scenery import SCENERY
from sidecar.engine.history.timeline import Page
from sidecar.engine.play.catalog import Catalog, Rulebook

Path = tuple[str, ...]
OF_A_TOKEN = ("token", "at", "conditions", "renewed", "sources", "orders", "thrown")
"""`renewed` has the conditions that the tabletop has lifted, whether or not it gave them again."""
SET_BY_REQUESTS = frozenset({"token", "orders", "side_orders", "setting"})
"""No rule writes these, and a step does so before anything can be reported."""
NESTED: Json = {name: {} for name, default in DEFAULTS.items() if default == {}}


def as_fields(slot: str, key: str, value: Any, catalog: Catalog) -> Json:
    """A fact's value, as dicts whose leaves can be set one by one. None is the same as left out."""
    if slot == "token":
        return NESTED | (value or {})
    if slot == "at":
        return {"at": value[:-1] or None, "elevation": value[-1]} if value else {"elevation": 0}
    if slot == "conditions":
        return dict.fromkeys(value or (), True)
    if slot != "setting":
        return value or {}
    if key != "rules":
        return {"whole": [value]}
    book = Rulebook(value or {}, catalog)
    standard = (pack for pack in catalog.packs.values() if pack.on == "unless switched off")
    usual = {pack.name: {name: one.default for name, one in pack.settings.items()} for pack in standard}
    return usual | book.missing | book.spec


def differences(old: Json, new: Json, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    for name in old | new:
        if (before := old.get(name)) != (after := new.get(name)):
            if type(before) is dict and type(after) is dict:
                yield from differences(before, after, (*path, name))
            else:
                yield (*path, name), after


def with_field(fields: Json, path: Path, value: Any) -> Json:
    """A setting of a pack that is off has nowhere to go."""
    if len(path) == 1:
        return fields | {path[0]: value}
    inner = fields.get(path[0])
    return fields if inner is None else fields | {path[0]: with_field(inner, path[1:], value)}


class Reports:
    """The report that `skipped` made is not counted: that undo is being redone, with all that it kept."""

    def __init__(self, page: Page, catalog: Catalog, skipped: int | None = None) -> None:
        self._catalog = catalog
        self.present: dict[str, bool] = {}
        """The tokens that the tabletop has added, and those that it has removed."""
        self.fields = defaultdict[tuple[str, str], dict[Path, Any]](dict)
        """By slot and key, each field that it has set, with the last value, in the order set."""
        self.places: Json = {}
        """Where its changes have left each token, also one that was only carried or snapped."""
        self.first = len(page[0])
        """Where the first report is."""
        self._played = defaultdict[tuple[str, str], list[tuple[Any, Any]]](list)
        self._report: Json = {}
        for index, (fact, old) in enumerate(zip(*page, strict=True)):
            if fact[0] != "aside":
                self._read_fact(fact, old)
            elif fact[2]["type"] == "scene" and (skipped is None or fact[2].get("revision") != skipped):
                self.first = min(self.first, index)
                self._read_report(fact[2])

    def played(self, slot: str, key: str) -> set[Path]:
        """The fields that something other than the tabletop has changed."""
        pairs = self._played.get((slot, key), ())
        return {path for old, new in pairs for path, _ in self._differences(slot, key, old, new)}

    def was_played(self, slot: str, key: str) -> bool:
        return (slot, key) in self._played

    def stored(self) -> Json:
        """For the next undo, which must leave these too, even where this one had nothing to change."""
        fields = [[*about, list(path), value] for about, own in self.fields.items() for path, value in own.items()]
        return {"present": self.present, "fields": fields}

    def _differences(self, slot: str, key: str, old: Any, new: Any) -> Iterator[tuple[Path, Any]]:
        return differences(as_fields(slot, key, old, self._catalog), as_fields(slot, key, new, self._catalog))

    def _set(self, slot: str, key: str, path: Path, value: Any) -> None:
        own = self.fields[slot, key]
        own.pop(path, None)
        own[path] = value

    def _set_present(self, id: str, present: bool) -> None:
        self.present[id] = present
        self.places.pop(id, None)
        for slot in OF_A_TOKEN:
            self.fields.pop((slot, id), None)

    def _read_report(self, report: Json) -> None:
        self._report = report
        if kept := report.get("kept"):
            for id, present in kept["present"].items():
                self._set_present(id, present)
            for slot, key, path, value in kept["fields"]:
                self._set(slot, key, tuple(path), value)
            return
        for id in report.get("remove", ()):
            self._set_present(id, False)
        for id, change in report.get("tokens", {}).items():
            for part in ("at", "elevation"):
                if part in change:
                    self._set("at", id, (part,), change[part])
            if "seated" in change:
                self._set("thrown", id, ("seated",), True)
            for name, is_on in change.get("conditions", {}).items():
                self._set("conditions", id, (name,), is_on or None)
                if not is_on:
                    self._set("renewed", id, (name,), True)
                    self._set("sources", id, (name,), None)

    def _read_fact(self, fact: Fact, old: Any) -> None:
        slot, key, value, reason = fact
        report = self._report
        if slot == "at":
            is_reported = reason is None or (reason.rule is None and reason.code in ("snapped", "carried"))
            if report and is_reported:
                self.places[key] = value
                return
        elif slot in ("conditions", "sources"):
            change = report.get("tokens", {}).get(key, {})
            is_reported = reason is None and slot in change and (slot == "conditions" or change[slot] == value)
        elif slot in SET_BY_REQUESTS and not (slot == "setting" and key in (*SCENERY, "status")):
            is_reported = bool(report)
        else:
            return
        if not (report and is_reported):
            self._played[slot, key].append((old, value))
        elif slot != "conditions" and "kept" not in report:
            if slot == "token" and old is None:
                self.present[key] = True
            if slot not in OF_A_TOKEN or self.present.get(key, True):
                for path, now in self._differences(slot, key, old, value):
                    self._set(slot, key, path, now)
