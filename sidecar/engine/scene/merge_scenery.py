"""Undo and redo for the walls, segment by segment, and for the terrain, cell by cell."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from sidecar.engine.facts import Fact, Json, key_for
from sidecar.engine.fight import Fight
from sidecar.engine.scene.scenery import list_of, runs_that_differ, sort_of, spliced

Key = tuple[Any, ...]


def merged_scenery(
    fight: Fight, name: str, at_start: Json, now: Json, gone: list[Fact], first_report: int
) -> tuple[list[Json], bool]:
    """The fight's list with what the tabletop changed among the `gone`, and whether that overrules the step."""
    wanted, current = fight.get("setting", name, []), now.get(name, [])
    if not (reported := list(_changes(name, gone[first_report:]))):
        return wanted, False
    before = at_start.get(name, [])
    for change in _changes(name, gone[:first_report]):
        before = _changed(fight, name, before, change)[0]
    if before == wanted:
        return current, False
    wanted_at, touched = _by_key(name, wanted), set[Key]()
    stepped = _differing(_by_key(name, before), wanted_at)
    for change in reported:
        before, out, into = _changed(fight, name, before, change)
        fight.board.effort.spend(_size(name, out + into))
        touched |= _differing(_by_key(name, out), _by_key(name, into)).keys()
    both = [key for key in stepped if key in touched]
    is_left = bool(both) and any(map(_differing(_by_key(name, current), wanted_at).__contains__, both))
    back = {key: items for key, items in stepped.items() if key not in touched}
    return (_walls_with if name == "walls" else _terrain_with)(current, back), is_left


def _changes(name: str, facts: list[Fact]) -> Iterator[Fact]:
    for fact in facts:
        if fact[0] == "splices" and (own := [one for one in fact[2] if list_of(one) == name]):
            yield fact._replace(value=own)
        elif fact[0] == "setting" and fact[1] == name:
            yield fact


def _changed(fight: Fight, name: str, items: list[Json], change: Fact) -> tuple[list[Json], list[Json], list[Json]]:
    """The list afterwards, with what was taken out of it and what was put in."""
    out, into = list[Json](), list[Json]()

    def tell(_: object, gone: list[Json], come: list[Json]) -> None:
        out.extend(gone)
        into.extend(come)

    fight.board.effort.spend(_size(name, items) // (200 if change.slot == "splices" else 20))
    if change.slot == "splices":
        return spliced({name: items}, change.value, tell)[0][name], out, into
    for run in runs_that_differ(items, change.value or []):
        tell(*run)
    return change.value or [], out, into


def _size(name: str, items: list[Json]) -> int:
    return len(items) if name == "walls" else sum(len(patch["cells"]) for patch in items)


def _segment(wall: Json) -> Key:
    return (*sorted((tuple(wall["from"]), tuple(wall["to"]))), *wall.get("levels", ()))


def _ground(patch: Json) -> str:
    return key_for([patch["kind"], patch.get("levels") or []])


def _by_key(name: str, items: Iterable[Json]) -> dict[Key, list[Json]]:
    """The walls on each segment; or for each kind of terrain and cell, the sorts of patch that list it."""
    found = defaultdict[Key, list[Json]](list)
    for item in items:
        if name == "walls":
            found[_segment(item)].append(item)
        else:
            ground, sort = _ground(item), sort_of(item)
            for x, y in item["cells"]:
                found[ground, x, y].append(sort)
    return found


def _differing(old: dict[Key, list[Json]], new: dict[Key, list[Json]]) -> dict[Key, list[Json]]:
    return {key: new.get(key, []) for key in new | old if old.get(key) != new.get(key)}


def _walls_with(walls: list[Json], back: dict[Key, list[Json]]) -> list[Json]:
    """A door keeps its place in the list."""
    waiting, result = dict(back), list[Json]()
    for wall in walls:
        result += waiting.pop(key, ()) if (key := _segment(wall)) in back else [wall]
    return result + [wall for own in waiting.values() for wall in own]


def _terrain_with(terrain: list[Json], back: dict[Key, list[Json]]) -> list[Json]:
    patches, firsts = list[Json](), dict[str, Json]()
    for patch in terrain:
        ground = _ground(patch)
        patches.append(patch | {"cells": [cell for cell in patch["cells"] if (ground, *cell) not in back]})
        firsts.setdefault(key_for(sorted(sort_of(patch).items())), patches[-1])
    for (_, *cell), sorts in back.items():
        for sort in sorts:
            if (key := key_for(sorted(sort.items()))) not in firsts:
                patches.append(firsts.setdefault(key, sort | {"cells": []}))
            firsts[key]["cells"].append(cell)
    return [patch for patch in patches if patch["cells"]]
