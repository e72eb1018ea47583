"""What undo never takes back: the log, and who each token was at each revision."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import orjson

from sidecar.engine.facts import Fact, Why
from sidecar.engine.fight import Fight
from sidecar.engine.timeline import Change

FACE_SLOTS = frozenset({"token", "conditions", "overrides", "revealed"})
UNLOGGED = frozenset({"dropped", "taken_back"})


class Face(NamedTuple):
    """All that decides what a token is called and who may know of it."""

    name: str
    side: str | None
    owners: list[str]
    hidden: bool
    invisible: bool
    revealed_to: list[str]


def fingerprint(reason: Why) -> bytes:
    return orjson.dumps(tuple(reason))


def not_told_before(fresh: list[Why], before: Iterable[Why]) -> list[Why]:
    """An amendment or undo records again much that has been said already."""
    said = Counter(map(fingerprint, before))
    if not said:
        return fresh
    new = []
    for reason in fresh:
        mark = fingerprint(reason)
        said[mark] -= 1
        if said[mark] < 0:
            new.append(reason)
    return new


def _lines(facts: Iterable[Fact]) -> list[Why]:
    lines: list[Why] = []
    moves: dict[str, int] = {}
    for slot, key, value, reason in facts:
        if slot == "open" and value and value["kind"] == "attack":
            lines.append(Why(*value["why"]))
            names = value["why"][2]
            lines.extend(Why(m[0][0], "attack.modifier", names | {"because": m[0]}) for m in value["modifiers"])
        elif reason is None or reason.code in UNLOGGED:
            continue
        elif reason.code == "moves" and key in moves:
            # A walk is one line, not one for each step.
            lines[moves[key]] = reason
        else:
            if reason.code == "moves":
                moves[key] = len(lines)
            lines.append(reason)
    return lines


class Chronicle:
    def __init__(self) -> None:
        self.entries: list[tuple[int, list[Why], list[Why]]] = []
        """Each revision, with the lines of the facts that it rewound and of those that it added."""
        self.owned: defaultdict[str, set[str]] = defaultdict(set)
        """Each player's tokens now."""
        self._faces: dict[str, list[tuple[int, Face]]] = {}

    def record(self, revision: int, change: Change, fight: Fight) -> None:
        self.entries.append((revision, _lines(change.gone), _lines(change.fresh)))
        for id in {fact[1] for facts in (change.gone, change.fresh) for fact in facts if fact[0] in FACE_SLOTS}:
            self._meet(revision, id, fight)

    def lines(self, after: int) -> Iterable[tuple[int, list[Why]]]:
        for index in range(bisect_right(self.entries, after, key=lambda entry: entry[0]), len(self.entries)):
            revision, gone, fresh = self.entries[index]
            yield revision, not_told_before(fresh, gone)

    def face(self, id: str, revision: int | None = None) -> Face | None:
        """The latest, or as it was at that revision. A removed token keeps its last."""
        faces = self._faces.get(id)
        if not faces:
            return None
        if revision is None:
            return faces[-1][1]
        return faces[max(0, bisect_right(faces, revision, key=lambda entry: entry[0]) - 1)][1]

    def _meet(self, revision: int, id: str, fight: Fight) -> None:
        before, creature = self.face(id), fight.board.creatures.get(id)
        for player in before.owners if before else ():
            self.owned[player].discard(id)
        if creature is None:
            return
        for player in creature.owners:
            self.owned[player].add(id)
        invisible, revealed = "invisible" in creature.conditions, fight.get("revealed", id, [])
        face = Face(creature.name, creature.side, creature.owners, creature.hidden, invisible, revealed)
        if face != before:
            self._faces.setdefault(id, []).append((revision, face))
