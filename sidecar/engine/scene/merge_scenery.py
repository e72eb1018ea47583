"""Undo and redo for the walls, segment by segment, and for the terrain, cell by cell."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from sidecar.engine.history.facts import Fact, Json, key_for
from sidecar.engine.history.scenery import list_of, sort_of, spliced, splices_between
from sidecar.engine.play.fight import FightState

Key = tuple[Any, ...]


def merged_scenery(
    fight: FightState, name: str, at_start: Json, now: Json, gone: list[Fact], first_report: int
) -> tuple[list[Json], bool]:
    """The fight's list with what the tabletop changed among the `gone`, and whether that overrules the step."""
    wanted, current = fight.get("setting", name, []), now.get(name, [])
    if not (reported := list(_changes(name, gone[first_report:]))):
        return wanted, False
    # A redo would store each whole list again, where a wall takes the room of five cells.
    wholes = sum(_size(name, change.value or []) for change in reported if change.slot == "setting")
    fight.board.effort.spend(wholes // (1 if name == "walls" else 5))
    before = at_start.get(name, [])
    for change in _changes(name, gone[:first_report]):
        before = spliced({name: before}, change.value)[0][name] if change.slot == "splices" else change.value or []
    if before == wanted:
        return current, False
    stepped, touched = _changed(fight, name, before, Fact("setting", name, wanted))[1], set[Key]()
    for change in reported:
        before, keys = _changed(fight, name, before, change)
        touched |= keys
    wanted_at = _by_key(name, wanted, stepped)
    now_at = _by_key(name, current, both := stepped & touched)
    back = {key: wanted_at.get(key, []) for key in (*wanted_at, *stepped) if key not in touched}
    is_left = any(now_at.get(key) != wanted_at.get(key) for key in both)
    return (_walls_with if name == "walls" else _terrain_with)(current, back), is_left


def _changes(name: str, facts: list[Fact]) -> Iterator[Fact]:
    for fact in facts:
        if fact[0] == "splices" and (own := [one for one in fact[2] if list_of(one) == name]):
            yield fact._replace(value=own)
        elif fact[0] == "setting" and fact[1] == name:
            yield fact


def _changed(fight: FightState, name: str, items: list[Json], change: Fact) -> tuple[list[Json], set[Key]]:
    """The list afterwards, and where it differs by more than its order."""
    out, into, is_whole = list[Json](), list[Json](), change.slot == "setting"

    def tell(_: str, gone: list[Json], come: list[Json]) -> None:
        out.extend(gone)
        into.extend(come)

    fight.board.effort.spend(_size(name, items) // (20 if is_whole else 400))
    splices = splices_between(name, items, change.value or []) if is_whole else change.value
    if splices is None:
        tell(name, items, after := change.value or [])
    else:
        after = spliced({name: items}, splices, tell)[0].get(name, items)
    fight.board.effort.spend(_size(name, out + into))
    old, new = _by_key(name, out), _by_key(name, into)
    return after, {key for key in old | new if old.get(key) != new.get(key)}


def _size(name: str, items: list[Json]) -> int:
    return len(items) if name == "walls" else sum(len(patch["cells"]) for patch in items)


def _segment(wall: Json) -> Key:
    start, end = tuple(wall["from"]), tuple(wall["to"])
    return (start, end, *wall.get("levels", ())) if start < end else (end, start, *wall.get("levels", ()))


def _ground(patch: Json) -> str:
    return key_for([patch["kind"], patch.get("levels") or []])


def _by_key(name: str, items: Iterable[Json], among: set[Key] | None = None) -> dict[Key, list[Json]]:
    """The walls on each segment; or for each kind of terrain and cell, the sorts of patch that list it."""
    found = defaultdict[Key, list[Json]](list)
    for item in () if among == set() else items:
        if name == "walls":
            keys, value = [_segment(item)], item
        else:
            ground = _ground(item)
            keys, value = [(ground, x, y) for x, y in item["cells"]], sort_of(item)
        for key in keys if among is None else filter(among.__contains__, keys):
            found[key].append(value)
    return found


def _walls_with(walls: list[Json], back: dict[Key, list[Json]]) -> list[Json]:
    """A door keeps its place in the list."""
    waiting, result = dict(back), list[Json]()
    for wall in walls:
        result += waiting.pop(key, ()) if (key := _segment(wall)) in back else [wall]
    return result + [wall for own in waiting.values() for wall in own]


def _terrain_with(terrain: list[Json], back: dict[Key, list[Json]]) -> list[Json]:
    patches, firsts = list[Json](), dict[str, Json]()
    grounds = {key[0] for key in back}
    for patch in terrain:
        ground, cells = _ground(patch), patch["cells"]
        kept = [cell for cell in cells if (ground, *cell) not in back] if ground in grounds else cells
        patches.append(patch | {"cells": kept})
        firsts.setdefault(key_for(sorted(sort_of(patch).items())), patches[-1])
    for (_, *cell), sorts in back.items():
        for sort in sorts:
            if (key := key_for(sorted(sort.items()))) not in firsts:
                patches.append(firsts.setdefault(key, sort | {"cells": []}))
            firsts[key]["cells"].append(cell)
    return [patch for patch in patches if patch["cells"]]
