"""What undo and redo must come to, worked out from the wire alone."""

from dataclasses import dataclass, field
from typing import Any

import orjson

from sidecar.engine.history.facts import Json, key_for
from sidecar.simulator.checks import UNSTEADY, expect, without_numbers

STEPS = ("token.move", "token.act", "attack.declare", "turn.start", "turn.next", "gm.override", "gm.edit")
FIGURES = ("name", "side", "size", "reach", "speed", "fly", "initiative", "hidden", "owners", "features", "elevation")
BY_NAME = ("sheet", "senses", "orders")
Fields = dict[tuple[Any, ...], Any]


def _token_fields(token: Json) -> Fields:
    id, reported = token["id"], token | token.get("unpinned", {})
    fields: Fields = {(id, name): reported[name] for name in (*FIGURES, "at") if name in reported}
    fields |= {(id, part, name): value for part in BY_NAME for name, value in reported.get(part, {}).items()}
    fields |= {(id, "name"): without_numbers(reported["name"])} if "name" in reported else {}
    return fields | {(id, "conditions", name): True for name in token.get("conditions", ())}


def fields_of(state: Json) -> Fields:
    """Each thing on the board that can be set by itself."""
    fields: Fields = {("", name): state[name] for name in ("grid", "title", "by_sides")}
    fields["", "timeout"] = state["rules"]["timeout"]
    fields |= {("", side, name): order for side, own in state["side_orders"].items() for name, order in own.items()}
    for wall in state["walls"]:
        fields.setdefault(("", "map", key_for(sorted((wall["from"], wall["to"])))), []).append(wall)
    for patch in state["terrain"]:
        sort = sorted(item for item in patch.items() if item[0] not in ("cells", "secret"))
        for cell in patch["cells"]:
            fields.setdefault(("", "map", patch["kind"], *cell), []).append(sort)
    for id, token in state["tokens"].items():
        fields |= {(id,): True} | _token_fields(token)
    return {name: sorted(map(key_for, value)) if name[1:2] == ("map",) else value for name, value in fields.items()}


def _reported(request: Json, before: Json, after: Json) -> Fields:
    """The fields that a report has changed. A rule may at once change a place or condition again."""
    old, new, given = fields_of(before), fields_of(after), {one["id"]: one for one in request.get("tokens", ())}
    for id in after["tokens"]:
        token = given.get(id, {})
        for part in ("at", "elevation", "conditions"):
            new = {name: value for name, value in new.items() if name[:2] != (id, part)}
            said = _token_fields({"id": id, part: token[part]}) if part in token else old
            new |= {name: value for name, value in said.items() if name[:2] == (id, part)}
    return {name: new.get(name) for name in old | new if old.get(name) != new.get(name)}


def _exactly(seen: Json) -> Any:
    """A question comes back under a new id, and a number or letter once given stays. No more may differ."""
    clock = {"seconds_left": None, "roll_in": None}
    prompts = [prompt | {"id": None} | clock for prompt in seen["prompts"]]
    tokens = {id: token | {"unnumbered": None, "letter": None} for id, token in seen["state"]["tokens"].items()}
    state = seen["state"] | {"redo": None, "tokens": tokens}
    parts = state, prompts, seen["attack"] and seen["attack"] | clock, seen["reopen"]
    return orjson.loads(without_numbers(key_for(parts)))


@dataclass
class Checkpoint:
    """One that undo or redo can lead back to."""

    seen: Json
    reported: Fields = field(default_factory=dict)
    """What the tabletop has set since."""
    is_ruled: bool = False
    """Whether a rule has acted on that, and so may have moved anybody or changed their conditions."""
    undone: "Checkpoint | None" = None
    """For redo, where undo will then lead."""


class Undoing:
    def __init__(self) -> None:
        self._back: list[Checkpoint | None] = []
        self._forward: list[Checkpoint] = []

    def forget(self) -> None:
        """After an amendment, which undo keeps."""
        self._back, self._forward = [None] * len(self._back), []

    def follow(self, request: Json, before: Json, seen: Json, is_ruled: bool) -> str | None:
        """Raises FaultError, or says what kind of check it could make.

        `is_ruled` is whether a rule acted on what the request changed on the board.
        """
        kind, then = request["type"], None
        if not before or seen["revision"] == before["revision"]:
            return None
        is_ruled |= "remove" in request or kind == "scene.sync"
        if "turn" in request and request.keys() <= {"type", "id", "turn"}:
            kind = "turn.start"
        elif "turn" in request:
            # It may have come to several steps, whose ends the wire does not show.
            self._back, self._forward = [], self._forward if seen["state"]["redo"] else []
        if kind.startswith("scene."):
            reported = _reported(request, before["state"], seen["state"])
            for moment in filter(None, (*self._back, *self._forward, *(one.undone for one in self._forward))):
                moment.reported |= reported | {("",): True}
                moment.is_ruled |= is_ruled
        elif kind == "gm.undo":
            then = self._back.pop() if self._back else None
            self._forward.append(Checkpoint(before, undone=then))
        elif kind == "gm.redo":
            expect(self._forward, "Redo outlasted play moving on")
            then = self._forward.pop()
            self._back.append(then.undone)
        elif kind != "prompt.extend":
            self._forward = []
            self._back += [Checkpoint(before)] * (kind in STEPS)
        expect(bool(self._forward) == bool(seen["state"]["redo"]), "Redo did not stand until play moved on")
        if then is None:
            return None
        if then.reported:
            then.is_ruled |= is_ruled or bool(then.seen["waiting"])
            self._check_fields(then, seen["state"], kind)
        else:
            expect(_exactly(seen) == _exactly(then.seen), f"{kind} was not exact. {UNSTEADY}")
        return f"{'merged' if then.reported else 'exact'} {kind.removeprefix('gm.')}s"

    def _check_fields(self, then: Checkpoint, state: Json, kind: str) -> None:
        old, now, reported = fields_of(then.seen["state"]), fields_of(state), then.reported
        tokens = [*then.seen["state"]["tokens"].values(), *state["tokens"].values()]
        riders = {token["id"] for token in tokens if token["mount"]}
        for name in old | now:
            id, part = name[0], name[1] if len(name) > 1 else None
            if id and part and ((id,) in reported or (id,) not in now):
                continue
            is_played = part in ("at", "elevation", "conditions") and then.is_ruled
            # A new grid snaps, and a mount carries.
            is_moved = id in riders or ("", "grid") in reported or then.seen["state"]["grid"] != state["grid"]
            if is_played or (part in ("at", "elevation") and is_moved):
                continue
            allowed = [reported.get(name, old.get(name))]
            # A wall that was set and set back is the tabletop's only until an undo has had no need to keep it.
            allowed += [old.get(name)] * (part == "map")
            is_snapped = part == "at" and name in reported and state["grid"]["kind"] != "gridless"
            fits = now.get(name) in allowed or (is_snapped and _is_near(now[name], reported[name]))
            expect(fits, f"After {kind}, {name} is {now.get(name)}, and not {allowed[0]}")


def _is_near(here: list[float], there: list[float]) -> bool:
    return all(abs(a - b) < 1 for a, b in zip(here, there, strict=True))
