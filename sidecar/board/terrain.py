"""What lies on the ground."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

from sidecar.board.crowd import BUCKET, buckets
from sidecar.board.space import Box, Position


class Patch(NamedTuple):
    kind: str
    levels: frozenset[str] | None
    bottom: float
    top: float

    def is_on(self, level: str | None) -> bool:
        return self.levels is None or level in self.levels

    def meets(self, low: float, high: float) -> bool:
        """One with no thickness is a floor, and troubles whoever stands at its height."""
        return high > self.bottom and (low < self.top or low == self.top == self.bottom)


def _patch(spec: dict[str, Any]) -> Patch:
    levels = frozenset(spec["levels"]) if spec.get("levels") else None
    return Patch(spec["kind"], levels, spec.get("bottom", -math.inf), spec.get("top", math.inf))


class Terrain:
    def __init__(self, specs: Iterable[dict[str, Any]] = ()) -> None:
        self._patches: dict[Position, dict[Patch, int]] = {}
        """For each cell, how many times each sort of patch lists it."""
        self._solids: dict[tuple[int, int], set[Position]] = {}
        self.change((), specs)

    def change(self, gone: Iterable[dict[str, Any]], come: Iterable[dict[str, Any]]) -> None:
        for spec in gone:
            patch = _patch(spec)
            for x, y in spec["cells"]:
                self._take(patch, x, y)
        for spec in come:
            patch = _patch(spec)
            for x, y in spec["cells"]:
                here = self._patches.setdefault((x, y), {})
                here[patch] = here.get(patch, 0) + 1
                if patch.kind == "solid":
                    self._solids.setdefault((x // BUCKET, y // BUCKET), set()).add((x, y))
        self.has_solid = bool(self._solids)
        self.any = bool(self._patches)

    def _take(self, patch: Patch, x: int, y: int) -> None:
        here, bucket = self._patches[x, y], (x // BUCKET, y // BUCKET)
        here[patch] -= 1
        if not here[patch]:
            del here[patch]
        if not here:
            del self._patches[x, y]
        if patch.kind == "solid" and not any(other.kind == "solid" for other in here):
            self._solids[bucket].remove((x, y))
            if not self._solids[bucket]:
                del self._solids[bucket]

    def solids(self, box: Box, level: str | None) -> list[tuple[Position, Patch]]:
        left, top, right, bottom = box
        return [
            ((x, y), patch)
            for bucket in buckets(box)
            for x, y in self._solids.get(bucket, ())
            if left <= x <= right and top <= y <= bottom
            for patch in self._patches[x, y]
            if patch.kind == "solid" and patch.is_on(level)
        ]

    def kinds(self, cells: Iterable[Position], level: str | None, span: tuple[float, float]) -> set[str]:
        """For a body between those heights."""
        patches = (patch for cell in cells for patch in self._patches.get(cell, ()))
        return {patch.kind for patch in patches if patch.is_on(level) and patch.meets(*span)}
