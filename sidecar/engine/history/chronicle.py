"""What undo never takes back: the log, and who each token was at each revision."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from sidecar.engine.history.faces import Face, faces_of
from sidecar.engine.history.facts import Fact, Json, Why, key_for
from sidecar.engine.history.ledger import Ledger
from sidecar.engine.history.numbering import Given, Numbering
from sidecar.engine.history.timeline import Change

FACE_SLOTS = frozenset({"token", "conditions", "overrides", "revealed"})
SIGHT_SLOTS = frozenset({"setting", "splices"})
UNLOGGED = frozenset({"dropped", "taken_back"})
Faces = dict[str, list[tuple[int, Face]]]
"""For each token that there has been, its face from each revision on."""
Entry = tuple[int, list[Why]]


def not_told_before(fresh: list[Why], before: Iterable[Why]) -> list[Why]:
    """An amendment or undo records again much that has been said already."""
    said = Counter(map(key_for, before))
    if not said:
        return fresh
    new = []
    for reason in fresh:
        mark = key_for(reason)
        said[mark] -= 1
        if said[mark] < 0:
            new.append(reason)
    return new


def _modifier_lines(shown: Json, names: Json) -> Iterator[Why]:
    """Where players know it differently, each line lists its readers, with None for the GM."""
    versions = shown.get("as_known")
    if not versions:
        yield from (Why(one[0][0], "attack.modifier", names | {"because": one[0]}) for one in shown["modifiers"])
        return
    everyone = [player for players, _ in versions for player in players]
    for readers, modifiers in [([None], None), *versions]:
        for because, *_ in shown["modifiers"] if modifiers is None else modifiers:
            yield Why(because[0], "attack.modifier", names | {"because": because, "readers": readers, "of": everyone})


def _lines(facts: Iterable[Fact]) -> list[Why]:
    lines: list[Why] = []
    moves: dict[str, int] = {}
    drags: dict[str, Why] = {}
    for slot, key, value, reason in facts:
        if slot == "open" and value and value["kind"] == "attack":
            lines.append(Why(*value["why"]))
            names = value["why"][2]
            lines.extend(_modifier_lines(value, names))
        elif reason is None or reason.code in UNLOGGED:
            continue
        elif reason.code == "moves" and key in moves:
            # A walk is one line, not one for each step, and so is being dragged along by it.
            lines[moves[key]] = reason
        else:
            if reason.code == "moves":
                moves[key] = len(lines)
            elif slot == "at" and drags.get(key) == reason:
                continue
            elif slot == "at":
                drags[key] = reason
            lines.append(reason)
    return lines


class Chronicle:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        """Each revision, with its lines."""
        self.entries_after: Callable[[int], Iterable[Entry]] = lambda revision: ()
        """Gives back the entries that have left memory."""
        self.said: dict[str, str] = {}
        """For the wire: reasons in words, which are good until a face changes."""
        self._unwritten: list[tuple[int, Change]] = []
        self._watchers: set[str] = set()
        self.faces: Faces = {}
        self.numbering, self._is_numbered = Numbering(), False
        self.owned: dict[str, set[str]] = {}

    def record(self, revision: int, change: Change, ledger: Ledger) -> None:
        self._unwritten.append((revision, change))
        ids = {fact[1] for facts in (change.gone, change.fresh) for fact in facts if fact[0] in FACE_SLOTS}
        board = ledger.board
        self.owned = board.owned
        if board.concealed and (watchers := self._watchers | board.watchers):
            facts = [*change.gone, *change.fresh]
            moved = ids | {fact[1] for fact in facts if fact[0] == "at"}
            is_all = (
                board.rulings.in_one_melee is not None
                or moved & watchers
                or any(fact[0] in SIGHT_SLOTS for fact in facts)
            )
            ids |= board.concealed if is_all else board.concealed & moved
        if self._watchers != board.watchers:
            self._watchers = set(board.watchers)
        is_numbered = "numbered" in ledger.slots["setting"]
        if is_numbered != self._is_numbered:
            if not is_numbered:
                self.numbering.forget(revision)
            ids, self._is_numbered = set(board.creatures), is_numbered
        if ids:
            self._meet(revision, change, sorted(ids), ledger)

    def catch_up(self) -> None:
        """Writes up the latest changes, which can wait until their senders have been answered."""
        for revision, (_, gone, fresh, _) in self._unwritten:
            self.entries.append((revision, not_told_before(_lines(fresh), _lines(gone)) if gone else _lines(fresh)))
        self._unwritten.clear()

    def resume(self, revision: int, faces: Faces, numbers: Iterable[Given], ledger: Ledger) -> None:
        """Forgets whatever came after that revision."""
        self.said.clear()
        self._unwritten = [one for one in self._unwritten if one[0] <= revision]
        self._watchers, self.owned = set(ledger.board.watchers), ledger.board.owned
        self.numbering = Numbering(one for one in numbers if one[0] <= revision)
        self._is_numbered = "numbered" in ledger.slots["setting"]
        self.faces = {id: kept for id, own in faces.items() if (kept := [one for one in own if one[0] <= revision])}

    def lines(self, after: int) -> Iterator[Entry]:
        self.catch_up()
        if not self.entries or after + 1 < self.entries[0][0]:
            yield from self.entries_after(after)
        for index in range(bisect_right(self.entries, after, key=lambda entry: entry[0]), len(self.entries)):
            yield self.entries[index]

    def face(self, id: str, revision: int | None = None) -> Face | None:
        """The latest, or as it was at that revision. A removed token keeps its last."""
        faces = self.faces.get(id)
        if not faces:
            return None
        if revision is None:
            return faces[-1][1]
        return faces[max(0, bisect_right(faces, revision, key=lambda entry: entry[0]) - 1)][1]

    def _meet(self, revision: int, change: Change, ids: list[str], ledger: Ledger) -> None:
        creatures = [ledger.board.creatures[id] for id in ids if id in ledger.board.creatures]
        met = {one.id: face for one, face in zip(creatures, faces_of(ledger, creatures), strict=True)}
        for id, face in self.numbering.named(revision, change, ledger, met, self.face).items():
            if face != self.face(id):
                self.faces.setdefault(id, []).append((revision, face))
                self.said.clear()
