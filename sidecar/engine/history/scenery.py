"""Changes to the walls and terrain as splices, so that a door costs a door and the lists keep their order."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import compress, count
from operator import ne
from typing import Any

import orjson

from sidecar.engine.history.facts import Json, key_for

SCENERY = ("walls", "terrain")
MOST_SPLICES = 1000
Scenery = dict[str, list[Json]]


def splices_between(name: str, old: list[Json], new: list[Json]) -> list[Json] | None:
    """What turns one list of walls or terrain into another. None if the new list itself is the shorter to write."""
    splices: list[Json] = []
    for at, gone, come in _differences(old, new):
        if name == "terrain" and list(map(sort_of, gone)) == list(map(sort_of, come)):
            for patch, (before, after) in enumerate(zip(gone, come, strict=True), at):
                splices += [
                    {"patch": patch, "at": place, "cut": len(cut), "cells": add}
                    for place, cut, add in _differences(before["cells"], after["cells"])
                ]
        else:
            splices.append({"at": at, "cut": len(gone), name: come})
    size = len(orjson.dumps(splices))
    # A list is seldom worth writing out just to measure it: no wall or patch takes under twenty bytes.
    is_shorter = size < 20 * len(new) or size < len(orjson.dumps(new))
    return splices if is_shorter and len(splices) <= MOST_SPLICES // len(SCENERY) else None


def list_of(splice: Json) -> str:
    return "walls" if "walls" in splice else "terrain"


def sort_of(patch: Json) -> Json:
    return {field: value for field, value in patch.items() if field != "cells"}


def spliced(
    scenery: Scenery, splices: list[Json], tell: Callable[[str, list[Json], list[Json]], None] | None = None
) -> tuple[Scenery, list[Json]]:
    """New lists for those that change, and the splices that lead back. Raises IndexError if one does not fit.

    `tell` hears of the walls or patches that each takes out and puts in.
    """
    lists: Scenery = {}
    copied, inverse = set[int](), list[Json]()
    for splice in splices:
        name = list_of(splice)
        if name not in lists:
            lists[name] = list(scenery.get(name) or ())
        items, patch = lists[name], None
        if "cells" in splice:
            patch = items[int(splice["patch"])]
            if id(patch) not in copied:
                patch = items[int(splice["patch"])] = patch | {"cells": list(patch["cells"])}
                copied.add(id(patch))
            items = patch["cells"]
        field = "cells" if patch else name
        at, end, come = int(splice["at"]), int(splice["at"] + splice["cut"]), splice[field]
        if end > len(items):
            raise IndexError(end)
        gone, items[at:end] = items[at:end], come
        inverse.append(splice | {"cut": len(come), field: gone})
        if tell is not None:
            tell(name, *([patch | {"cells": part}] if patch else part for part in (gone, come)))
    return lists, inverse[::-1]


def _alike(these: list[Any], those: list[Any]) -> int:
    """How many items they begin with in common."""
    return next(compress(count(), map(ne, these, those)), min(len(these), len(those)))


def _differences(old: list[Any], new: list[Any]) -> Iterator[tuple[int, list[Any], list[Any]]]:
    """Each run that differs: its place in the new list, what was there, and what is. One pass, unlike difflib."""
    head = _alike(old, new)
    old, new = old[head:], new[head:]
    tail = _alike(old[::-1], new[::-1])
    olds, news = (list(map(key_for, items[: len(items) - tail])) for items in (old, new))
    old_left, new_left = Counter(olds), Counter(news)
    i = j = 0
    while i < len(olds) or j < len(news):
        start = i, j
        while olds[i : i + 1] != news[j : j + 1]:
            if i < len(olds) and (not new_left[olds[i]] or (old_left[news[j]] and olds[i + 1 : i + 2] == [news[j]])):
                old_left[olds[i]] -= 1
                i += 1
            else:
                new_left[news[j]] -= 1
                j += 1
        if start != (i, j):
            yield head + start[1], old[start[0] : i], new[start[1] : j]
        if i < len(olds):
            old_left[olds[i]] -= 1
            new_left[news[j]] -= 1
            i, j = i + 1, j + 1
