"""What lies on the ground."""

from collections.abc import Iterable
from typing import Any

from sidecar.board.crowd import BUCKET, buckets
from sidecar.board.space import Box, Position


class Terrain:
    def __init__(self, specs: Iterable[dict[str, Any]] = ()) -> None:
        self._patches: dict[Position, set[tuple[str, frozenset[str] | None]]] = {}
        self._solids: dict[tuple[int, int], set[Position]] = {}
        for spec in specs:
            patch = spec["kind"], frozenset(spec["levels"]) if spec.get("levels") else None
            for x, y in spec["cells"]:
                self._patches.setdefault((x, y), set()).add(patch)
                if spec["kind"] == "solid":
                    self._solids.setdefault((x // BUCKET, y // BUCKET), set()).add((x, y))
        self.has_solid = bool(self._solids)
        self.any = bool(self._patches)

    def solids(self, box: Box, level: str | None) -> list[Position]:
        left, top, right, bottom = box
        return [
            (x, y)
            for bucket in buckets(box)
            for x, y in self._solids.get(bucket, ())
            if left <= x <= right and top <= y <= bottom and "solid" in self.kinds(((x, y),), level)
        ]

    def kinds(self, cells: Iterable[Position], level: str | None) -> set[str]:
        return {
            kind for cell in cells for kind, levels in self._patches.get(cell, ()) if levels is None or level in levels
        }
