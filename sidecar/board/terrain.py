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
    secret: bool
    magical: bool

    def is_on(self, level: str | None) -> bool:
        return self.levels is None or level in self.levels

    def meets(self, low: float, high: float) -> bool:
        """One with no thickness is a floor, and troubles whoever stands at its height."""
        return high > self.bottom and (low < self.top or low == self.top == self.bottom)


def _patch(spec: dict[str, Any]) -> Patch:
    levels = frozenset(spec["levels"]) if spec.get("levels") else None
    heights = spec.get("bottom", -math.inf), spec.get("top", math.inf)
    return Patch(spec["kind"], levels, *heights, spec.get("secret", False), spec.get("magical", False))


class Terrain:
    def __init__(self, specs: Iterable[dict[str, Any]] = ()) -> None:
        self._patches: dict[Position, dict[Patch, int]] = {}
        """For each cell, how many times each sort of patch lists it."""
        self._solids: dict[tuple[int, int], set[Position]] = {}
        self.sprung: frozenset[Position] = frozenset()
        """The cells whose secrets are out."""
        self.fog = self.secrets = 0
        """How many cells of each are listed."""
        self.change((), specs)

    def change(self, gone: Iterable[dict[str, Any]], come: Iterable[dict[str, Any]]) -> None:
        for spec in gone:
            patch = self._count(spec, -1)
            for x, y in spec["cells"]:
                self._take(patch, x, y)
        for spec in come:
            patch = self._count(spec, 1)
            for x, y in spec["cells"]:
                here = self._patches.setdefault((x, y), {})
                here[patch] = here.get(patch, 0) + 1
                if patch.kind == "solid":
                    self._solids.setdefault((x // BUCKET, y // BUCKET), set()).add((x, y))
        self.has_solid = bool(self._solids)
        self.any = bool(self._patches)

    def _count(self, spec: dict[str, Any], sign: int) -> Patch:
        patch, cells = _patch(spec), sign * len(spec["cells"])
        self.fog += cells * (patch.kind == "obscured")
        self.secrets += cells * patch.secret
        return patch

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

    def has_secret(self, cell: Position) -> bool:
        return any(patch.secret for patch in self._patches.get(cell, ()))

    def fog_in(self, cell: Position, level: str | None) -> list[Patch]:
        return [patch for patch in self._patches.get(cell, ()) if patch.kind == "obscured" and patch.is_on(level)]

    def kinds(
        self, cells: Iterable[Position], level: str | None, span: tuple[float, float], secret: bool = False
    ) -> set[str]:
        """What troubles a body between those heights: of the GM's secrets, or else of the rest.

        Difficult ground that is magical adds `magical`.
        """
        here = ((patch, cell) for cell in cells for patch in self._patches.get(cell, ()))
        patches = (patch for patch, cell in here if (patch.secret and cell not in self.sprung) == secret)
        met = {patch for patch in patches if patch.is_on(level) and patch.meets(*span)}
        magic = {"magical" for patch in met if patch.magical and patch.kind == "difficult"}
        return {patch.kind for patch in met} - {"obscured"} | magic
