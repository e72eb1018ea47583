"""Terrain that is the GM's secret until a creature enters it (G15). The cells sprung are kept apart from the map."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sidecar.board.board import Board
from sidecar.board.creature import Creature
from sidecar.board.space import Space
from sidecar.board.steps import troubles
from sidecar.engine.history.facts import Fact, Json, why
from sidecar.engine.history.ledger import Ledger
from sidecar.engine.history.timeline import Timeline


def traps_under(board: Board, body: Creature, space: Space) -> frozenset[str]:
    """The kinds of secret terrain that would trouble it there."""
    return troubles(body, board.terrain.kinds(board.grid.ground(space), space.level, _span(board, body), secret=True))


def _span(board: Board, body: Creature) -> tuple[float, float]:
    return body.elevation, body.elevation + body.space.shape.tall * board.grid.feet


def spring_traps(timeline: Timeline[Any], creature: Creature) -> bool:
    """Makes known the secret terrain that it has come onto, with all that adjoins. True for a hazard or a drop."""
    board, space = timeline.fight.board, creature.space
    if creature.hidden or not (kinds := traps_under(board, creature.body, space)):
        return False
    span, under = _span(board, creature.body), board.grid.ground(space)
    cells, seen = [cell for cell in under if board.terrain.kinds([cell], space.level, span, secret=True)], set(under)
    for x, y in cells:
        board.effort.spend(1)
        around = [(x + dx, y + dy) for dx, dy in board.grid.steps if (x + dx, y + dy) not in seen]
        seen.update(around)
        cells += [cell for cell in around if kinds & board.terrain.kinds([cell], space.level, span, secret=True)]
    # A trap that went off by itself would give away a monster that the players have not found.
    if creature.owners or not creature.is_concealed:
        timeline.record("sprung", "", sorted(map(list, board.terrain.sprung.union(cells))))
    for kind in sorted(kinds):
        timeline.add(Fact("notice", "trap.sprung", None, why(None, "trap.sprung", who=creature.id, trap=kind)))
    return kinds != {"difficult"}


@contextmanager
def unsprung(fight: Ledger) -> Iterator[None]:
    """For a preview: no trap goes off, or a walk that ended early would give it away."""
    terrain = fight.board.terrain
    secrets, terrain.secrets = terrain.secrets, 0
    try:
        yield
    finally:
        terrain.secrets += secrets


def forget_traps(timeline: Timeline[Any]) -> None:
    """Once a sprung cell has been cleared, it can hold a new secret."""
    if sprung := timeline.fight.get("sprung"):
        timeline.record(
            "sprung", "", [cell for cell in sprung if timeline.fight.board.terrain.has_secret(tuple(cell))] or None
        )


def terrain_now(fight: Ledger, secrets_too: bool) -> list[Json]:
    """The terrain, in which what has been sprung is secret no longer."""
    patches: list[Json] = fight.get("setting", "terrain", [])
    if not fight.board.terrain.secrets:
        return [one for one in patches if secrets_too or not one.get("secret")]
    sprung, parts = fight.board.terrain.sprung, []
    for patch in patches:
        if not patch.get("secret"):
            parts.append(patch)
            continue
        if secrets_too and (cells := [cell for cell in patch["cells"] if tuple(cell) not in sprung]):
            parts.append(patch | {"cells": cells})
        if cells := [cell for cell in patch["cells"] if tuple(cell) in sprung]:
            parts.append({field: patch[field] for field in patch if field != "secret"} | {"cells": cells})
    return parts
