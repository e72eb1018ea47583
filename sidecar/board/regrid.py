"""Carries places between squares and hexes.

Each row of squares becomes a row of hexes, every other one shifted by half. So no two cells become one, areas stay
whole, walls part the same cells, and going back loses nothing.
"""

from collections.abc import Sequence
from typing import Any

from sidecar.board.space import Position, tidy

Spec = dict[str, Any]
ROW = 3**0.5 / 2


def cell_on(new: Spec, old: Spec, cell: Sequence[float]) -> Position:
    x, y = _turned(old, cell)
    if old["kind"] == "hex":
        x += y // 2
    x, y = _turned(new, _turned(old, (x, y)))
    if new["kind"] == "hex":
        x, y = round(x), round(y)
        x -= y // 2
    return _turned(new, (x, y))


def corner_on(new: Spec, old: Spec, point: Sequence[float]) -> Position:
    """For the end of a wall."""
    x, y = _turned(old, point)
    if old["kind"] == "hex":
        x, y = x + y / 2 + 0.25, y + 0.5
    x, y = _turned(new, _turned(old, (x, y)))
    if new["kind"] == "hex":
        x, y = x - (y - 0.5) / 2 - 0.25, y - 0.5
    return _turned(new, (tidy(x), tidy(y)))


def picture_on(new: Spec, old: Spec, picture: Spec) -> Spec:
    """Squeezed as the rows are, so that it stays under its walls."""
    corners = [(picture["x"], picture["y"]), (picture["x"] + picture["width"], picture["y"] + picture["height"])]
    if old["kind"] == "hex":
        corners = [_turned(old, (x + 0.25, y / ROW + 0.5)) for x, y in (_turned(old, one) for one in corners)]
    if new["kind"] == "hex":
        corners = [_turned(new, (x - 0.25, (y - 0.5) * ROW)) for x, y in (_turned(new, one) for one in corners)]
    (left, top), (right, bottom) = corners
    return picture | {"x": tidy(left), "y": tidy(top), "width": tidy(right - left), "height": tidy(bottom - top)}


def _turned(grid: Spec, point: Sequence[float]) -> Position:
    """Hexes in columns are hexes in rows with the axes swapped."""
    return (point[1], point[0]) if grid.get("columns") else (point[0], point[1])
