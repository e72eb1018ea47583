"""What lies on the ground."""

from collections.abc import Iterable
from typing import Any

from sidecar.board.space import Position


class Terrain:
    def __init__(self, specs: Iterable[dict[str, Any]] = ()) -> None:
        self._patches: dict[Position, list[tuple[str, frozenset[str] | None]]] = {}
        self.has_solid = False
        for spec in specs:
            patch = spec["kind"], frozenset(spec["levels"]) if spec.get("levels") else None
            self.has_solid |= spec["kind"] == "solid"
            for x, y in spec["cells"]:
                self._patches.setdefault((x, y), []).append(patch)
        self.any = bool(self._patches)

    def kinds(self, cells: Iterable[Position], level: str | None) -> set[str]:
        return {
            kind for cell in cells for kind, levels in self._patches.get(cell, ()) if levels is None or level in levels
        }
